#pragma once

#include "minirt/image/framebuffer.hpp"

// The colours of `DisplayMode::steps` and `DisplayMode::cost`.

namespace minirt {

/// The count of steps at the hot end of the scale.
inline constexpr int hottest_steps = 128;

/// The same for the nodes and leaves that a ray visits.
inline constexpr int hottest_cost = 16;

/// Where a march ran out of steps before it hit the surface or left the shape.
inline constexpr Pixel unconverged_colour = 0xFF69B4;

/// Black for none, through blue, green and yellow, to red at `hottest_steps` and beyond. The scale is linear.
Pixel heat_colour(double steps);

}  // namespace minirt
