#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "minirt/format/progress.hpp"
#include "minirt/scene/scene.hpp"

namespace minirt {

/// The index in `scene.textures` of the image `name`, which is relative to `folder` and read unless the scene has it.
/// Throws `std::runtime_error`, naming the file and the reason.
std::uint32_t load_texture(Scene& scene, const std::filesystem::path& folder, const std::string& name);

/// The same for a model with its materials, and `scene.models`. The caller shows its `ModelData::warnings`.
std::uint32_t load_model(Scene& scene, const std::filesystem::path& folder, const std::string& name,
                         const ReadControl& control = {});

/// One of a model's `ModelData::warnings` as a message.
std::string omission_message(const Model& model, const std::string& warning);

/// The extensions of the models that can be read, in lower case: ".glb" and so on.
std::span<const std::string_view> model_extensions();

/// Whether the extension, in any case, is one of those.
bool is_model_file(const std::filesystem::path& file);

}  // namespace minirt
