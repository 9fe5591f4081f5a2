#pragma once

#include <optional>

#include "format/model/imported_model.hpp"

namespace minirt {

/// Reads a binary PLY file as scanners write it, several times as fast as Assimp and in double precision: vertices with
/// normals and colours, and then polygons. Nothing for any other, which is Assimp's.
/// Throws `std::runtime_error` if it is damaged or too large.
std::optional<ImportedModel> read_binary_ply(const ModelRequest& request);

}  // namespace minirt
