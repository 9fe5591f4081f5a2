#pragma once

#include "minirt/scene/triangle_mesh.hpp"

namespace minirt {

/// Drops the repeats from `values`, and gives the new place of each that it had.
template <class T>
std::vector<std::int32_t> deduplicate(std::vector<T>& values);

/// Keeps each distinct position, normal, texture coordinate and colour once. Most importers give every corner a vertex
/// of its own, which takes several times the memory. The mesh's attributes must have no indices yet.
void weld(TriangleMesh& mesh);

}  // namespace minirt
