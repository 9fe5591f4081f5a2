#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "minirt/scene/triangle_mesh.hpp"

namespace minirt {

/// The triangle corners that meet at each vertex of a mesh. Corner n of triangle t has the number 3t + n.
/// Positions that agree to about a millionth of the mesh's size are welded, as exporters repeat them along seams.
class VertexCorners {
  public:
    explicit VertexCorners(const TriangleMesh& mesh);

    /// The first position that is in the same place as this one.
    std::uint32_t vertex_of(std::int32_t position) const { return welded_[position]; }

    /// In ascending order, without the triangles that welding collapses. Empty for a repeated position.
    std::span<const std::uint32_t> at(std::size_t vertex) const {
        return {corners_.data() + starts_[vertex], corners_.data() + starts_[vertex + 1]};
    }

  private:
    std::vector<std::uint32_t> welded_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> corners_;
};

}  // namespace minirt
