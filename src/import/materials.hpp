#pragma once

#include <vector>

#include "import/assimp_scene.hpp"

namespace minirt {

/// What one of Assimp's meshes needs for its material.
struct MeshStyle {
    std::uint32_t material = 0;  ///< An index into `ModelData::materials`.
    unsigned uv_set = 0;
    bool has_colours = false;  ///< Whether its vertices' colours are drawn.
};

/// The separate files that the materials name, whether they are drawn or not.
std::vector<std::string> images_named_by(const aiScene& scene);

/// Fills in the model's materials, and the images that they name. Gives a style for each of the scene's meshes.
std::vector<MeshStyle> convert_materials(const AssimpScene& source, ImportedModel& imported);

}  // namespace minirt
