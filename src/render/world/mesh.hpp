#pragma once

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

}  // namespace minirt
