// Just enough Markdown to take the manual apart.
#pragma once

#include <filesystem>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "support/temporary_folder.hpp"

namespace minirt::testing {

inline std::filesystem::path in_project(const std::filesystem::path& name) { return MINIRT_SOURCE_DIR / name; }

inline std::vector<std::filesystem::path> files_in(const std::string& folder, std::string_view extension) {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(in_project(folder))) {
        if (entry.path().extension() == extension) files.push_back(entry.path());
    }
    return files;
}

inline std::vector<std::filesystem::path> pages() {
    std::vector<std::filesystem::path> files = files_in("docs", ".md");
    files.push_back(in_project("README.md"));
    return files;
}

inline bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

inline std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

/// Each stretch of `text` from an `open` to the next `close`, without them.
inline std::vector<std::string> between(const std::string& text, std::string_view open, std::string_view close) {
    std::vector<std::string> found;
    for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
        at += open.size();
        const std::size_t end = text.find(close, at);
        if (end == std::string::npos) break;
        found.push_back(text.substr(at, end - at));
        at = end + close.size();
    }
    return found;
}

}  // namespace minirt::testing
