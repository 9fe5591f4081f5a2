#pragma once

#include "format/model/imported_model.hpp"

namespace minirt {

/// Reads a model with Assimp, in the program `minirt-import`, which lies beside this one. Assimp crashes, hangs or
/// exhausts memory on some damaged files; there, that ends only the read.
/// Throws `std::runtime_error` with the reason.
ImportedModel import_in_child_process(const ModelRequest& request, ModelFormat format);

}  // namespace minirt
