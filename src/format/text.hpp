#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

// Lines, blanks and words, whatever the locale.

namespace minirt {

inline constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// The line that starts at `offset`, without its end: LF, CRLF or CR.
std::string_view line_at(std::string_view bytes, std::size_t offset);

/// The line end that follows `line`, which is a part of `bytes`. Empty at the end of the bytes.
std::string_view end_of(std::string_view bytes, std::string_view line);

inline std::size_t offset_in(std::string_view whole, std::string_view part) {
    return static_cast<std::size_t>(part.data() - whole.data());
}

/// What follows `part` in `whole`.
inline std::string_view after(std::string_view whole, std::string_view part) {
    return whole.substr(offset_in(whole, part) + part.size());
}

/// From the start of `first` to the end of `last`, two parts of one text.
inline std::string_view spanning(std::string_view first, std::string_view last) {
    return {first.data(), offset_in(first, last) + last.size()};
}

/// How many bytes the blank at the front of `text` has, or zero. No-break spaces and their like are blanks too.
std::size_t blank_length(std::string_view text);

/// Whether `text` has a control character that is neither a blank nor a line end.
bool has_binary(std::string_view text);

constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool same_word(std::string_view a, std::string_view b);

/// How many bytes the double quote at the front of `text` has, or zero. Curly ones count.
std::size_t quote_length(std::string_view text);

/// What stands between the quotes, if `text` starts and ends with one.
std::string_view without_quotes(std::string_view text);

/// A file's name with `/` in place of each `\`.
std::string with_slashes(std::string name);

/// The bytes of the printable character at the front of `text`, or zero.
std::size_t printable_length(std::string_view text);

/// Valid UTF-8 that is safe on a terminal, a character for each of `text`'s: a tab is a space, and `?` stands for
/// a control character or a stray byte.
std::string printable(std::string_view text);

/// The number of characters in valid UTF-8.
std::size_t character_count(std::string_view text);

/// Printable, in double quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// The same for a path, which is cut at its start, so that the file's own name shows.
std::string quoted_file(std::string_view path);

/// "a, b or c"
std::string listed(std::span<const std::string_view> words);

}  // namespace minirt
