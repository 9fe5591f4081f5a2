#include "format/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>

namespace minirt {
namespace {

bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80; }
bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }

}  // namespace

std::string_view line_at(std::string_view bytes, std::size_t offset) {
    // Searching a stretch at a time keeps a file with only one kind of line end from being searched whole each time.
    constexpr std::size_t stretch = 256;
    for (std::size_t start = offset; start < bytes.size(); start += stretch) {
        std::string_view part = bytes.substr(start, stretch);
        part = part.substr(0, part.find('\n'));
        part = part.substr(0, part.find('\r'));
        if (part.size() < stretch) return bytes.substr(offset, start - offset + part.size());
    }
    return bytes.substr(offset);
}

std::string_view end_of(std::string_view bytes, std::string_view line) {
    const std::string_view rest = after(bytes, line);
    return rest.substr(0, rest.starts_with("\r\n") ? 2 : 1);
}

std::size_t blank_length(std::string_view text) {
    // The last is the end-of-file mark of DOS.
    constexpr std::array<std::string_view, 11> blanks{" ",      "\t",     "\v",     "\f",      "\u00A0", "\u2009",
                                                      "\u200B", "\u202F", "\u3000", utf8_mark, "\x1A"};
    const auto* found = std::ranges::find_if(blanks, [&](std::string_view blank) { return text.starts_with(blank); });
    return found == blanks.end() ? 0 : found->size();
}

bool has_binary(std::string_view text) {
    return std::ranges::any_of(text, [](char c) { return is_control(c) && (c < '\t' || c > '\r') && c != '\x1A'; });
}

bool same_word(std::string_view a, std::string_view b) { return std::ranges::equal(a, b, {}, lower_case, lower_case); }

std::size_t quote_length(std::string_view text) {
    if (text.starts_with('"')) return 1;
    return text.starts_with("\u201C") || text.starts_with("\u201D") || text.starts_with("\u201E") ? 3 : 0;
}

std::string_view without_quotes(std::string_view text) {
    const std::size_t opening = quote_length(text);
    for (const std::size_t closing : {1, 3}) {
        if (opening > 0 && text.size() >= opening + closing &&
            quote_length(text.substr(text.size() - closing)) == closing)
            return text.substr(opening, text.size() - opening - closing);
    }
    return text;
}

std::string with_slashes(std::string name) {
    std::ranges::replace(name, '\\', '/');
    return name;
}

std::size_t printable_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return is_control(text[0]) ? 0 : 1;
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
    const auto second = static_cast<unsigned char>(text[1]);
    const bool too_low = ((lead == 0xC2 || lead == 0xE0) && second < 0xA0) || (lead == 0xF0 && second < 0x90);
    const bool too_high = (lead == 0xED && second >= 0xA0) || (lead == 0xF4 && second >= 0x90);
    return !too_low && !too_high && std::ranges::all_of(text.substr(1, length - 1), is_continuation) ? length : 0;
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = printable_length(text);
        result += length > 0 ? text.substr(0, length) : text[0] == '\t' ? " " : "?";
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::size_t character_count(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

std::string quoted_file(std::string_view path) {
    constexpr std::size_t longest = 100;
    if (path.size() <= longest) return '"' + printable(path) + '"';
    return "\"..." + printable(path.substr(path.size() - longest)) + '"';
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 100;
    return '"' + printable(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

std::string listed(std::span<const std::string_view> words) {
    return fmt::format("{} or {}", fmt::join(words.first(words.size() - 1), ", "), words.back());
}

}  // namespace minirt
