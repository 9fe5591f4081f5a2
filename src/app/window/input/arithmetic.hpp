#pragma once

#include <optional>
#include <string_view>

namespace minirt {

/// The value of numbers joined by `+`, `-`, `*`, `/` and brackets, as in "2 * (1 + 0.5)".
/// Nothing unless the whole text is such an expression and every step of it is finite.
std::optional<double> evaluate_arithmetic(std::string_view text);

}  // namespace minirt
