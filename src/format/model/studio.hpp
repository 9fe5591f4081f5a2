#pragma once

#include <string>

#include "minirt/scene/model_data.hpp"

namespace minirt {

/// The text of a scene that shows the model `name`: on a floor, under studio lights, and scaled to a size of about 2.
/// Its first camera is the file's own, if that sees the model, and its last frames the model.
std::string studio_scene(const ModelData& model, const std::string& name);

}  // namespace minirt
