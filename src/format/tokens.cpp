#include "format/tokens.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <sstream>

#include "format/text.hpp"

namespace minirt {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The bytes of the minus sign or dash that a word processor puts in place of `-`, at the front of `text`, or zero.
std::size_t dash_length(std::string_view text) {
    constexpr std::array<std::string_view, 6> dashes{"\u2212", "\u2010", "\u2011", "\u2012", "\u2013", "\uFF0D"};
    return std::ranges::find(dashes, text.substr(0, 3)) == dashes.end() ? 0 : 3;
}

bool may_start_number(std::string_view text) {
    return is_digit(text[0]) || text[0] == '-' || text[0] == '+' || text[0] == '.' || dash_length(text) > 0;
}

/// Whether `word` is a number once its dashes are plain.
bool read_with_dashes(std::string_view word, double& number);

/// Zero or infinity, for a number that no double holds. `std::from_chars` does not say which.
double out_of_range_value(std::string_view digits) {
    std::istringstream text{std::string(digits)};
    text.imbue(std::locale::classic());
    double nearest = 0;
    text >> nearest;
    return nearest < 1 ? 0 : std::numeric_limits<double>::infinity();
}

/// Walks along one line.
struct Scanner {
    const char* at;
    const char* end;

    std::string_view rest() const { return {at, static_cast<std::size_t>(end - at)}; }
    bool sees(char c) const { return at != end && *at == c; }

    std::size_t blank() const {
        if (at == end || static_cast<signed char>(*at) > ' ') return 0;
        return *at == ' ' ? 1 : blank_length(rest());
    }

    bool skip_blanks() {
        const char* start = at;
        while (const std::size_t length = blank()) at += length;
        return at != start;
    }

    bool sees_separator() const { return at == end || *at == ',' || *at == '=' || *at == '#' || blank() > 0; }
    bool sees_code_end(bool after_blank) const {
        return at == end || *at == '#' || (after_blank && rest().starts_with("//"));
    }

    /// Passes a word that opens or closes with a curly quote. Inside a word or plain quotes, those are ordinary
    /// letters.
    bool skip_curly_quoted() {
        const std::size_t opening = quote_length(rest());
        if (opening == 0 || (*at == '"' && rest().find('"', 1) != std::string_view::npos)) return false;
        for (const char* next = at + opening; next != end; ++next) {
            const std::size_t closing = quote_length({next, end});
            if (closing == 0 || !Scanner{next + closing, end}.sees_separator()) continue;
            at = next + closing;
            return true;
        }
        return false;
    }

    /// A quote that is never closed is an ordinary character.
    void skip_word() {
        if ((sees('"') || sees('\xE2')) && skip_curly_quoted()) return;
        while (!sees_separator()) {
            const std::size_t closing = *at == '"' ? rest().find('"', 1) : std::string_view::npos;
            at += closing == std::string_view::npos ? 1 : closing + 1;
        }
    }

    /// Passes a number if the whole word is one. `std::from_chars` alone would take `nan` and refuse `+1`.
    bool take_number(double& number) {
        const char* digits = at + (*at == '-' || *at == '+' ? 1 : 0);
        if (digits == end || !(is_digit(*digits) || *digits == '.')) return false;
        const auto [stop, error] = std::from_chars(digits, end, number);
        if (error == std::errc::invalid_argument || !Scanner{stop, end}.sees_separator()) return false;
        if (error == std::errc::result_out_of_range) number = out_of_range_value({digits, stop});
        if (*at == '-') number = 0 - number;
        at = stop;
        return true;
    }

    void take_body(Token& token) {
        const char* start = at;
        if (take_number(token.number)) {
            token.kind = Token::Kind::number;
        } else if (*at == '@') {
            token.kind = Token::Kind::at;
            ++at;
        } else {
            skip_word();
            token.kind = read_with_dashes({start, at}, token.number) ? Token::Kind::number : Token::Kind::word;
        }
        token.text = {start, at};
    }

    /// Passes what follows a token. Returns where the last of it that is not blank ends.
    const char* take_punctuation(Token& token) {
        const char* last = at;
        token.joined = !skip_blanks();
        if (sees('=')) {
            token.kind = Token::Kind::key;
            last = ++at;
            token.joined = !skip_blanks() && token.joined;
            return last;
        }
        while (sees(',')) {
            token.commas = token.commas == 0 ? 1 : 2;
            last = ++at;
            token.runs_on = at != end && may_start_number(rest());
            token.joined = !skip_blanks() && token.joined;
        }
        return last;
    }
};

bool read_with_dashes(std::string_view word, double& number) {
    if (std::ranges::none_of(word, [](char c) { return static_cast<signed char>(c) < 0; })) return false;
    std::string plain;
    while (!word.empty()) {
        const std::size_t dash = dash_length(word);
        plain += dash > 0 ? '-' : word[0];
        word.remove_prefix(std::max<std::size_t>(dash, 1));
    }
    return Scanner{plain.data(), plain.data() + plain.size()}.take_number(number);
}

}  // namespace

std::string_view first_word(std::string_view line) {
    Scanner scanner{line.data(), line.data() + line.size()};
    scanner.skip_blanks();
    if (scanner.sees_code_end(true)) return {};
    const char* start = scanner.at;
    scanner.skip_word();
    return {start, std::max(scanner.at, start + 1)};
}

void Tokens::split(std::string_view line) {
    tokens_.clear();
    next_ = 0;
    Scanner scanner{line.data(), line.data() + line.size()};
    const char* last = scanner.at;
    scanner.skip_blanks();
    while (!scanner.sees_code_end(tokens_.empty() || scanner.at != last)) {
        Token& token = tokens_.emplace_back();
        scanner.take_body(token);
        last = scanner.take_punctuation(token);
    }
    code_ = {line.data(), last};
    comment_ = scanner.rest();
    tokens_.push_back({.text = {last, last}});
}

std::string_view Tokens::text(std::size_t first, std::size_t count) const {
    return spanning(at(first).text, at(first + std::max<std::size_t>(count, 1) - 1).text);
}

std::size_t Tokens::unbroken_run(std::size_t ahead) const {
    std::size_t count = 1;
    while (peek(ahead + count - 1).joined && peek(ahead + count).kind != Token::Kind::end) ++count;
    return count;
}

std::size_t Tokens::bare_numbers() const {
    std::size_t count = 0;
    while (peek(count).is_number() && !peek(count).runs_on && !is_comma_triple(count)) ++count;
    return count;
}

bool Tokens::is_comma_triple(std::size_t ahead) const {
    const auto leads = [](const Token& token) { return token.is_number() && token.commas == 1; };
    return leads(peek(ahead)) && leads(peek(ahead + 1)) && peek(ahead + 2).is_number() && !peek(ahead + 2).runs_on;
}

}  // namespace minirt
