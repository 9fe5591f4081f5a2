#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <vector>

#include "minirt/image/texture_image.hpp"

namespace minirt {

/// An index for each corner of a triangle.
using CornerIndices = std::array<std::int32_t, 3>;

/// A value at the corners of a mesh's triangles. With no `values`, the mesh lacks it.
template <class T>
struct VertexAttribute {
    std::vector<T> values;
    /// For each triangle; -1 where a corner has no value. Empty if there is one value for each position.
    std::vector<CornerIndices> indices;

    bool operator==(const VertexAttribute&) const = default;
};

struct TriangleMesh {
    std::vector<glm::vec3> positions;
    std::vector<CornerIndices> triangles;  ///< Into `positions`. Anticlockwise, seen from the front.
    glm::vec3 low{};                       ///< With `high`, the box around `positions`.
    glm::vec3 high{};

    VertexAttribute<glm::vec3> normals;  ///< Of any length. Zero stands for none.
    VertexAttribute<glm::vec2> uvs;      ///< 0,0 is an image's bottom left corner.
    VertexAttribute<Texel> colours;      ///< sRGB and alpha, which multiply the material's. None stands for white.

    /// Indices into `ModelData::materials`: one for each triangle, or a single one for them all.
    std::vector<std::uint32_t> materials{0};

    std::uint32_t material_of(std::size_t face) const { return materials[materials.size() == 1 ? 0 : face]; }

    /// Where the values at one face's corners are in `attribute.values`; -1 for none.
    template <class T>
    CornerIndices indices_of(const VertexAttribute<T>& attribute, std::size_t face) const {
        if (attribute.values.empty()) return {-1, -1, -1};
        return (attribute.indices.empty() ? triangles : attribute.indices)[face];
    }

    bool operator==(const TriangleMesh&) const = default;
};

}  // namespace minirt
