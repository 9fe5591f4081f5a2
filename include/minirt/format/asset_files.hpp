#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "minirt/scene/scene.hpp"

namespace minirt {

/// The index in `scene.textures` of the image `name`, which is relative to `folder` and read unless the scene has it.
/// Throws `std::runtime_error`, naming the file and the reason.
std::uint32_t load_texture(Scene& scene, const std::filesystem::path& folder, const std::string& name);

/// The same for a Wavefront OBJ file and `scene.models`.
std::uint32_t load_model(Scene& scene, const std::filesystem::path& folder, const std::string& name);

}  // namespace minirt
