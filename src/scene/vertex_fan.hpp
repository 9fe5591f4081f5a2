#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace minirt {

/// One triangle's part of the fan round a vertex.
struct Wedge {
    glm::vec3 normal;      ///< Of length 1.
    float angle;           ///< At the vertex, in radians.
    std::uint32_t corner;  ///< As `VertexCorners` numbers them.
    std::uint32_t next;    ///< The triangle's other two vertices, in the order of its winding.
    std::uint32_t previous;
    bool flipped;  ///< `orient` has reversed the normal.
};

/// Reverses normals until all the wedges that are joined by edges agree, whichever way each is wound.
/// Normals alone would not tell a flipped face from the two sides of a blade.
void orient(std::span<Wedge> fan);

/// At most `most` wedges that stand for a larger fan: those whose normals are nearly equal are merged.
std::vector<Wedge> clustered(std::span<const Wedge> fan, std::size_t most);

}  // namespace minirt
