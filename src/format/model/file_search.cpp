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
    constexpr std::size_t most_parts = 8;
    const fs::path relative = name.relative_path();
    std::vector<fs::path> tails;
    for (auto part = relative.end(); part != relative.begin() && tails.size() < most_parts;) {
        const fs::path first = *--part;
        tails.push_back(tails.empty() ? first : first / tails.back());
    }
    std::vector<fs::path> places{name};
    places.insert(places.end(), tails.rbegin(), tails.rend());
    places.push_back("textures" / name.filename());
    if (tails.size() > 1) places.push_back(".." / tails[1]);
    places.push_back("../textures" / name.filename());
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
