#include "format/foreign_fields.hpp"

#include <algorithm>
#include <initializer_list>

#include "format/text.hpp"

namespace minirt {
namespace {

/// The parts of `text` between separators, which do not count within double quotes.
template <class IsSeparator>
std::vector<std::string_view> parts_of(std::string_view text, const IsSeparator& is_separator) {
    std::vector<std::string_view> parts;
    bool is_quoted = false;
    for (std::size_t start = 0, end = 0; end <= text.size(); ++end) {
        if (end < text.size() && text[end] == '"') is_quoted = !is_quoted;
        if (end < text.size() && (is_quoted || !is_separator(text[end]))) continue;
        if (end > start) parts.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

/// Whether some run of letters in `text` is one of these words or, for one that ends in `*`, starts with it.
bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
    const auto is_not_letter = [](char c) { return lower_case(c) < 'a' || lower_case(c) > 'z'; };
    return std::ranges::any_of(parts_of(text, is_not_letter), [&](std::string_view run) {
        return std::ranges::any_of(words, [&](std::string_view word) {
            return word.ends_with('*') ? same_word(run.substr(0, word.size() - 1), word.substr(0, word.size() - 1))
                                       : same_word(run, word);
        });
    });
}

bool contains_word(std::string_view text, std::string_view word) {
    return std::search(text.begin(), text.end(), word.begin(), word.end(),
                       [](char a, char b) { return lower_case(a) == b; }) != text.end();
}

/// Many programs call a normal map a bump map, so the first wins.
std::string_view use_of_image(std::string_view prefix, std::string_view file) {
    const std::string_view name = file.substr(file.find_last_of("/\\") + 1);
    if (contains_word(name, "normal") || mentions(name, {"norm", "nrm", "nor"}) ||
        mentions(prefix, {"n", "nm", "nrm", "nmap", "norm*"}))
        return "normal";
    if (contains_word(name, "bump") || mentions(name, {"height*", "disp*"}) ||
        mentions(prefix, {"b", "bm", "bmp", "bpm", "bmap", "bum*", "height*"}))
        return "bump";
    return "texture";
}

/// As in `checker:0`.
bool is_switched_off(std::string_view word) {
    const std::size_t colon = word.find(':');
    return colon != std::string_view::npos && word.find_first_not_of("0.", colon + 1) == std::string_view::npos;
}

}  // namespace

bool has_image_extension(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos) return false;
    const std::initializer_list<std::string_view> extensions{"png", "jpg", "jpeg", "bmp", "ppm", "xpm", "tga"};
    return std::ranges::any_of(extensions,
                               [&](std::string_view extension) { return same_word(name.substr(dot + 1), extension); });
}

std::vector<Guess> guesses_for(std::string_view fields) {
    std::vector<Guess> guesses;
    std::string_view flag;  // The word before, as in `-bump rock.xpm`.
    for (const std::string_view word : parts_of(fields, [](char c) { return c == ' ' || c == '\t'; })) {
        const std::vector<std::string_view> parts =
            parts_of(word, [](char c) { return c == ':' || c == '=' || c == ',' || c == ';'; });
        const auto image = std::ranges::find_if(
            parts, [](std::string_view part) { return has_image_extension(without_quotes(part)); });
        if (image != parts.end()) {
            const std::string_view prefix = image == parts.begin() ? flag : word.substr(0, offset_in(word, *image));
            guesses.push_back(
                {word, use_of_image(prefix, without_quotes(*image)), std::string(without_quotes(*image))});
        } else if (word.find('/') == std::string_view::npos && !is_switched_off(word)) {
            if (mentions(word, {"check*", "chess*", "damier"})) guesses.push_back({word, "checker"});
            for (const char* material : {"mirror", "metal", "glass"}) {
                if (mentions(word, {material})) guesses.push_back({word, "material", material});
            }
        }
        flag = image == parts.end() ? word : std::string_view();
    }
    return guesses;
}

std::optional<std::string> find_from_parents(const std::filesystem::path& folder, const std::string& name) {
    std::error_code error;
    std::filesystem::path relative = std::filesystem::path(with_slashes(name)).lexically_normal();
    for (std::filesystem::path above = weakly_canonical(folder / ".", error);
         !is_regular_file(folder / relative, error);) {
        if (!above.has_relative_path()) return std::nullopt;
        above = above.parent_path();
        relative = ".." / relative;
    }
    return relative.string();
}

}  // namespace minirt
