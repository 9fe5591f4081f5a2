#pragma once

#include "format/model/imported_model.hpp"

namespace minirt {

/// The faces of a Wavefront OBJ file as triangles, with the materials of its MTL files. Throws `std::runtime_error`
/// with the reason, and the file's line where there is one.
ImportedModel read_obj(const ModelRequest& request);

}  // namespace minirt
