#include "format/ambiguities.hpp"

#include <algorithm>
#include <cmath>

namespace minirt {
namespace {

bool is_channel(const Token& token) { return token.number == std::round(token.number) && token.number <= 255; }

/// Five numbers with the same punctuation throughout are two sizes and a colour, unless only the old order makes sense.
bool only_old_order_fits(const Tokens& tokens) {
    const auto number = [&](std::size_t i) { return tokens.peek(i).number; };
    if (!is_channel(tokens.peek(0)) || !is_channel(tokens.peek(1)) || !is_channel(tokens.peek(2))) return false;
    if (number(3) == 0 || number(4) == 0) return false;
    const bool ends_in_colour =
        (is_channel(tokens.peek(3)) && is_channel(tokens.peek(4))) || std::max({number(2), number(3), number(4)}) <= 1;
    return number(0) == 0 || number(1) == 0 || !ends_in_colour;
}

bool are_five_alike(const Tokens& tokens) {
    const Token& first = tokens.peek();
    for (std::size_t i = 0; i < 5; ++i) {
        const Token& token = tokens.peek(i);
        if (!token.is_number() || token.runs_on || (i < 4 && token.commas != first.commas)) return false;
    }
    return true;
}

}  // namespace

bool colour_comes_first(const Tokens& tokens) {
    if (are_five_alike(tokens)) return !tokens.peek(5).is_number() && only_old_order_fits(tokens);
    return tokens.is_comma_triple();
}

bool axis_follows(const Tokens& tokens) {
    if (tokens.peek().kind == Token::Kind::at || tokens.is_comma_triple()) return true;
    const std::size_t numbers = tokens.bare_numbers();
    return numbers >= 7 || (numbers >= 4 && tokens.is_comma_triple(numbers));
}

std::size_t numbers_before_colour(const Tokens& tokens) {
    const std::size_t numbers = tokens.bare_numbers();
    return numbers > 0 && tokens.is_comma_triple(numbers) ? numbers : 0;
}

bool colour_follows(const Tokens& tokens) {
    const Token& first = tokens.peek();
    const bool has_comma = first.is_value() && first.commas > 0 && tokens.peek(1).is_number();
    return has_comma || tokens.bare_numbers() >= 3;
}

}  // namespace minirt
