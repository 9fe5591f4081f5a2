#pragma once

#include <string>

#include "minirt/scene/model_data.hpp"

namespace minirt {

/// The text of a scene that shows the model `name`: on a floor, under studio lights, and scaled to a size of about 2.
/// It has a camera that frames the model, and the file's own, which comes first if it was aimed at the model.
std::string studio_scene(const ModelData& model, const std::string& name);

}  // namespace minirt
