#pragma once

#include <cstddef>

#include "format/tokens.hpp"

// The places where a line's next tokens decide which field comes next.

namespace minirt {

/// After a cylinder's axis: whether its colour comes before its sizes, as in the old edition of the format.
bool colour_comes_first(const Tokens& tokens);

/// After a cube's centre: whether an axis stands before its side.
bool axis_follows(const Tokens& tokens);

/// Where a colour is due: how many numbers of another program's stand before one that is written with commas.
std::size_t numbers_before_colour(const Tokens& tokens);

/// Where a light's colour may stand: whether one is meant, well formed or not.
bool colour_follows(const Tokens& tokens);

}  // namespace minirt
