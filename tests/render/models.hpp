#pragma once

// Models for test scenes, whose lines name them as m.obj.

#include "render/assets.hpp"

namespace minirt::testing {

/// The line that draws a model where its file has it.
inline const std::string model_line = "model 0,0,0 0,1,0 1 file=m.obj ";

TriangleMesh mesh_of(const std::string& obj, std::uint32_t material = 0);

/// From -1 to 1 in x and y, facing +z, with an image's bottom left corner at its own.
TriangleMesh square_mesh(std::uint32_t material = 0);

/// A matte one, from a colour in sRGB.
ModelMaterial material_of(const Colour& colour);

/// Works out the model's box. A model with no instances gets one of each mesh.
Scene with_model(const std::string& text, ModelData model);

}  // namespace minirt::testing
