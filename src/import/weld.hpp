#pragma once

#include "minirt/scene/triangle_mesh.hpp"

namespace minirt {

/// Keeps each distinct position, normal, texture coordinate and colour once. Most importers give every corner a vertex
/// of its own, which takes several times the memory. The mesh's attributes must have no indices yet.
void weld(TriangleMesh& mesh);

}  // namespace minirt
