#pragma once

#include <assimp/mesh.h>

#include <array>
#include <cstdint>
#include <span>

namespace minirt {

/// The arrays of one mesh, in Assimp's terms. Each attribute is empty, or as long as `positions`. Nothing has checked
/// the indices.
struct MeshGeometry {
    std::span<const aiVector3D> positions;
    std::span<const aiVector3D> normals;
    std::array<std::span<const aiVector3D>, AI_MAX_NUMBER_OF_TEXTURECOORDS> uvs;
    std::span<const aiColor4D> colours;
    std::span<const aiFace> faces;
    std::span<const std::uint32_t> triangle_list;  ///< More faces, of three indices each.
};

}  // namespace minirt
