#pragma once

#include <map>
#include <optional>
#include <string>

#include "format/model/imported_model.hpp"
#include "import/gltf_geometry.hpp"
#include "import/input_files.hpp"

namespace minirt {

/// What a glTF 2 file says that Assimp 5.2 drops or gets wrong. Each is listed under the name that Assimp gives it.
struct GltfDetails {
    struct MaterialExtensions {
        float emissive_strength = 1;
        double specular = 1;
        double ior = 1.5;
    };

    std::map<std::string, MaterialExtensions> materials;  ///< The format's default material is not here.
    std::map<std::string, double> fields_of_view;         ///< Horizontal, in radians, for each node with a camera.
    std::optional<GltfGeometry> geometry;                 ///< If it is set, Assimp's meshes are only stand-ins.
};

/// Reads the JSON of a glTF or GLB file before Assimp does, to check its size and its extensions. Nothing for version
/// 1. For version 2, `contents` becomes the file for Assimp to read, in which each node and material has a name of its
/// own. It is GLB if the geometry was taken out. Adds to the model's warnings, and throws `std::runtime_error` with the
/// reason.
std::optional<GltfDetails> prepare_gltf(const ModelRequest& request, ModelFormat format, InputFiles& files,
                                        std::string& contents, ModelData& model);

}  // namespace minirt
