#pragma once

#include <optional>
#include <span>

#include "render/world/aggregate.hpp"

namespace minirt {

/// A mesh's faces in the mesh's own space, so that one tree serves every copy wherever it is moved. `mesh` must outlive
/// the result. If `faces` is not empty it gives each face's colour and material, which is one of `materials`.
Aggregate aggregate_of(const TriangleMesh& mesh, int width, std::span<const PrimitiveAttributes> faces = {},
                       std::span<const MaterialData> materials = {});

/// For each slot of a mesh's triangles, the shading normals at its three corners, in octahedral coordinates of 16 bits
/// each. They are on the side of `cross(ab, ac)`. Nothing if every face is flat.
/// Cigolle and others, "A survey of efficient representations for independent unit vectors", 2014.
std::optional<Blocks> vertex_normals_of(const Aggregate& aggregate, double smoothing_degrees);

inline constexpr int vertex_normal_rows = 3;

}  // namespace minirt
