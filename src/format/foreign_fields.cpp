#include "format/foreign_fields.hpp"

#include <algorithm>
#include <functional>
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

bool is_ascii_letter(char c) { return lower_case(c) >= 'a' && lower_case(c) <= 'z'; }

/// Whether some run of letters in `text` is one of these words or, for one that ends in `*`, starts with it.
bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(parts_of(text, std::not_fn(is_ascii_letter)), [&](std::string_view run) {
        return std::ranges::any_of(words, [&](std::string_view word) {
            return word.ends_with('*') ? same_word(run.substr(0, word.size() - 1), word.substr(0, word.size() - 1))
                                       : same_word(run, word);
        });
    });
}

/// Whether "bump" or "normal" starts at `place` in a name, other than inside a word such as "abnormal".
bool starts_map_word(std::string_view name, std::size_t place) {
    const auto comes_before = [&](std::string_view prefix) {
        const std::size_t start = place - prefix.size();
        return place >= prefix.size() && same_word(name.substr(start, prefix.size()), prefix) &&
               (start == 0 || !is_ascii_letter(name[start - 1]));
    };
    const std::initializer_list<std::string_view> prefixes{"ab", "non", "para", "sub", "super"};
    return same_word(name.substr(place, 4), "bump") ||
           (same_word(name.substr(place, 6), "normal") && std::ranges::none_of(prefixes, comes_before));
}

/// Whether a file's name has one of these words, as in `wall_bump.png`, `WallBump.png` or `wallbump.png`.
bool is_named(std::string_view name, std::initializer_list<std::string_view> words) {
    std::string spaced;
    for (std::size_t n = 0; n < name.size(); ++n) {
        const bool starts_word = lower_case(name[n]) != name[n] && n > 0 && lower_case(name[n - 1]) == name[n - 1];
        if (starts_word || starts_map_word(name, n)) spaced += ' ';
        spaced += name[n];
    }
    return mentions(spaced, words);
}

/// Many programs call a normal map a bump map, so the first wins.
std::string_view use_of_image(std::string_view prefix, std::string_view file) {
    const std::string_view name = file.substr(file.find_last_of("/\\") + 1);
    if (is_named(name, {"normal", "normals", "normalmap", "norm", "nrm", "nor"}) ||
        mentions(prefix, {"n", "nm", "nrm", "nmap", "norm*"}))
        return "normal";
    if (is_named(name, {"bump", "bumps", "bumpmap", "height", "heightmap", "disp", "displacement"}) ||
        mentions(prefix, {"b", "bm", "bmp", "bpm", "bmap", "bum*", "height*"}))
        return "bump";
    return "texture";
}

bool is_zero(std::string_view text) { return !text.empty() && text.find_first_not_of("0.") == std::string_view::npos; }

/// As in `checker:0`, `checker 0` or `no_checker`. `next` is the word after it, if there is one.
bool is_switched_off(std::string_view word, std::string_view next) {
    if (mentions(word, {"no", "not", "none", "off", "false"})) return true;
    const std::size_t colon = word.find(':');
    const bool has_value = colon != std::string_view::npos && colon + 1 < word.size();
    const std::string_view value = has_value ? word.substr(colon + 1) : next;
    return is_zero(value) || same_word(value, "off") || same_word(value, "false");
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
    const std::vector<std::string_view> words = parts_of(fields, [](char c) { return c == ' ' || c == '\t'; });
    for (std::size_t n = 0; n < words.size(); ++n) {
        const std::string_view word = words[n];
        const std::string_view next = n + 1 < words.size() ? words[n + 1] : std::string_view();
        const std::vector<std::string_view> parts =
            parts_of(word, [](char c) { return c == ':' || c == '=' || c == ',' || c == ';'; });
        std::size_t rest = 0;  // Where the word goes on after its last image.
        for (const std::string_view part : parts) {
            const std::string_view image = without_quotes(part);
            if (!has_image_extension(image)) continue;
            const std::size_t start = offset_in(word, part);
            guesses.push_back(
                {word, use_of_image(start == 0 ? flag : word.substr(rest, start - rest), image), std::string(image)});
            rest = start + part.size();
        }
        if (rest == 0 && word.find('/') == std::string_view::npos && !is_switched_off(word, next)) {
            if (mentions(word, {"check*", "chess*", "damier"})) guesses.push_back({word, "checker"});
            for (const char* material : {"mirror", "metal", "glass"}) {
                if (mentions(word, {material})) guesses.push_back({word, "material", material});
            }
        }
        flag = rest == 0 ? word : std::string_view();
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
