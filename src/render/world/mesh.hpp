#pragma once

#include <algorithm>
#include <span>

#include "render/world/aggregate.hpp"

namespace minirt {

/// A mesh's faces in the mesh's own space, so that one tree serves every copy wherever it is moved. `mesh` must outlive
/// the result. `features` has the `traversal_features` of each of its file's materials.
Aggregate aggregate_of(const TriangleMesh& mesh, int width, std::span<const uint> features);

/// The power of two that brings a box's size near 1. It changes no digits, and keeps products of lengths within
/// float32's range.
double unit_scale(const glm::vec3& low, const glm::vec3& high);

/// For each slot of a mesh's triangles, the shading normals at its three corners, in octahedral coordinates of 16 bits
/// each. They are on the side of `cross(ab, ac)`. Empty if every face is flat.
/// Cigolle and others, "A survey of efficient representations for independent unit vectors", 2014.
Blocks vertex_normals_of(const Aggregate& aggregate, double smoothing_degrees);

inline constexpr int vertex_normal_rows = 3;

/// For a loop over slots, whose order is not that of the faces: starts to fetch what it will read for later ones.
/// Unless it is inlined at once, GCC takes it for a function with no effect, and drops it.
[[gnu::always_inline]] inline void prefetch_corners(std::uint32_t slot, const auto& face_in,
                                                    std::span<const CornerIndices> indices,
                                                    std::span<const glm::vec3> values) {
    constexpr std::uint32_t distance = 16;
    __builtin_prefetch(&indices[face_in(slot + 2 * distance)]);
    __builtin_prefetch(values.data() + std::max(indices[face_in(slot + distance)][1], 0));
}

}  // namespace minirt
