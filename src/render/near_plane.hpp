#pragma once

#include "minirt/scene/camera.hpp"
#include "render/world/aggregate.hpp"

namespace minirt {

/// How far along the line of sight the camera's rays should start. Through a very narrow view, everything in sight is
/// far from the eye, where float32 is coarse; this is then a depth just before the first thing in view. Otherwise it is
/// zero. No ray is farther from the line of sight than `radius + slope * depth`.
double near_plane_depth(const Aggregate& root, const Camera& camera, double radius, double slope);

}  // namespace minirt
