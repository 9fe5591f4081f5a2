#include "format/model/file_search.hpp"

#include <charconv>
#include <vector>

#include "format/text.hpp"

namespace minirt {
namespace {

namespace fs = std::filesystem;

fs::path entry_in_real_case(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (exists(folder / name, error)) return name;
    for (fs::directory_iterator entry(folder / ".", error), end; entry != end; entry.increment(error)) {
        if (same_word(entry->path().filename().native(), name.native())) return entry->path().filename();
    }
    return name;
}

std::string decoded_url(std::string_view url) {
    constexpr std::string_view scheme = "file://";
    if (url.starts_with(scheme)) url.remove_prefix(scheme.size());
    std::string path;
    for (std::size_t i = 0; i < url.size(); ++i) {
        const std::string_view digits = url.substr(i + 1, 2);
        unsigned char code = 0;
        const bool is_escape = url[i] == '%' && digits.size() == 2 &&
                               std::from_chars(digits.begin(), digits.end(), code, 16).ptr == digits.end();
        path += is_escape ? static_cast<char>(code) : url[i];
        if (is_escape) i += 2;
    }
    return path;
}

/// The likeliest first.
std::vector<fs::path> places_for(const fs::path& name) {
    constexpr std::size_t most_folders = 8;
    std::vector<fs::path> places{name};
    std::vector<fs::path> parts(name.begin(), name.end());
    for (std::size_t first = parts.size() - std::min(parts.size(), most_folders); first < parts.size(); ++first) {
        if (first == 0) continue;
        fs::path& tail = places.emplace_back();
        for (std::size_t i = first; i < parts.size(); ++i) tail /= parts[i];
    }
    for (const fs::path folder : {"textures", "../textures"}) places.push_back(folder / name.filename());
    return places;
}

}  // namespace

fs::path in_real_case(const fs::path& folder, const fs::path& name) {
    fs::path real;
    for (const fs::path& part : name) real /= entry_in_real_case(folder / real, part);
    return real;
}

std::optional<fs::path> find_named_file(const fs::path& folder, const std::string& name) {
    constexpr std::size_t longest_path = 4096;
    std::error_code error;
    if (name.size() > longest_path) return std::nullopt;
    if (is_regular_file(folder / name, error)) return folder / name;
    for (const std::string& spelling : {decoded_url(name), name}) {
        for (const fs::path& place : places_for(with_slashes(spelling))) {
            const fs::path file = folder / in_real_case(folder, place);
            if (is_regular_file(file, error)) return file;
        }
    }
    return std::nullopt;
}

}  // namespace minirt
