#pragma once

#include <array>
#include <vector>

#include "minirt/scene/scene.hpp"

namespace minirt {

using Segment = std::array<dvec3, 2>;

/// Lines that show the shape of an object, or of the parts of a group or a copy, in the scene's coordinates. A plane is
/// a square that is `plane_size` across, with its normal. It stops adding shapes once `lines` holds a few thousand.
void add_wire_frame(std::vector<Segment>& lines, const Scene& scene, Id id, double plane_size);

}  // namespace minirt
