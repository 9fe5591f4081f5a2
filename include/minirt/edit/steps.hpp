#pragma once

#include "minirt/scene/description.hpp"

// Round amounts, so that edits feel the same at every scale and leave short numbers in the file.

namespace minirt {

/// The greatest of 1, 2 or 5 times a power of ten that is no more than `amount`, which is positive.
double round_step(double amount);

/// The round number that is within `tolerance` of `value`, if there is one, and else `value`. A round number has no
/// digits finer than a hundred times the tolerance.
double settled(double value, double tolerance);

/// How far a typical object is from `eye`. A huge ground or a far-off stray does not sway it.
double reach_of(const Scene& scene, const dvec3& eye);

/// What one tap of a key moves an object by, in a scene of this reach.
double move_step(double reach);

/// `size` after `taps` steps of about a tenth of itself, so that it never gets to zero. Zero grows by `step`.
double stepped_size(double size, double taps, double step);

/// What one tap of a key changes a number by, if it is not a size.
double step_of(const Field& field, double reach);

/// `value` raised by `taps` steps, not yet rounded. Of a point or a scale, only `component` changes, if one is given; a
/// direction tilts for y, else it swings round.
Value stepped(const Field& field, const Value& value, std::optional<int> component, double taps, double reach);

}  // namespace minirt
