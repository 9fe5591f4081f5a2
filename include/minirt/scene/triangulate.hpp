#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "minirt/scene/vectors.hpp"

namespace minirt {

/// Three places in a polygon's list of corners.
using CornerTriple = std::array<std::uint32_t, 3>;

/// Replaces `triangles` with the n - 2 triangles of a polygon of n corners, at least three, wound as it is. They cover
/// it exactly if it does not cross itself: it may be concave, and have straight corners and holes joined by a cut.
void triangulate(std::span<const dvec3> polygon, std::vector<CornerTriple>& triangles);

}  // namespace minirt
