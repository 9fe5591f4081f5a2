#pragma once

#include "format/model/imported_model.hpp"

namespace minirt {

/// Reads a model in any format, which its first bytes decide, or else the extension of `name`. A file that neither
/// identifies is taken for OBJ. Throws `std::runtime_error` with the reason.
ModelData read_model(const ModelRequest& request, const std::filesystem::path& name);

}  // namespace minirt
