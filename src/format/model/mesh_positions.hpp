#pragma once

#include <span>

#include "minirt/scene/assets.hpp"
#include "minirt/scene/vectors.hpp"

namespace minirt {

/// Gives a mesh that has its triangles its float positions, and their box. Returns the origin that they are measured
/// from. A point that no triangle uses is moved into the box, so that a stray one costs no precision.
dvec3 set_positions(TriangleMesh& mesh, std::span<const dvec3> points);

}  // namespace minirt
