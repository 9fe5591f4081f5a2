#pragma once

#include "format/model/imported_model.hpp"

namespace minirt {

/// Refuses an STL or PLY file whose header declares more triangles than the request allows, or more than the file has
/// room for. Assimp would reserve the memory first, and make up what is missing. Throws `std::runtime_error`.
void check_declared_size(const ModelRequest& request, ModelFormat format);

}  // namespace minirt
