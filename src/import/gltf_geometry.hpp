#pragma once

#include <memory>
#include <optional>
#include <string>

#include "import/gltf_accessors.hpp"
#include "import/mesh_geometry.hpp"

namespace minirt {

/// The geometry of a glTF 2 file, read without Assimp, which copies every buffer twice and allocates each face.
struct GltfGeometry {
    std::map<std::string, MeshGeometry> primitives;  ///< By the name of the mesh that Assimp makes of each.
    std::unique_ptr<GltfAccessors> arrays;           ///< It owns those that are not in the file's buffers.
};

/// Takes the geometry out of a document, and leaves one triangle in place of each primitive, so that Assimp still reads
/// the nodes and the materials. The document then has a single buffer, `new_buffer`, which also holds the images that
/// were in the old ones.
///
/// It changes nothing and gives nothing if the document has a skin, a strip, a fan, or an accessor that
/// `GltfAccessors` does not read. Assimp then reads all of the file, or says what is wrong with it.
std::optional<GltfGeometry> take_geometry(nlohmann::json& document, std::vector<std::string_view> buffers,
                                          std::string& new_buffer);

}  // namespace minirt
