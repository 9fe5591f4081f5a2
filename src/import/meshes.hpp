#pragma once

#include <span>

#include "import/materials.hpp"
#include "import/nodes.hpp"

namespace minirt {

/// Fills in the model's meshes, instances, origin and box. Throws `std::runtime_error` if there are no faces, or more
/// than `most_triangles`.
void convert_meshes(const AssimpScene& source, std::span<const Nodes::Placement> placements,
                    std::span<const MeshStyle> styles, std::size_t most_triangles, ModelData& model);

}  // namespace minirt
