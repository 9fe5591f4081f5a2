#pragma once

#include <optional>

#include "format/model/imported_model.hpp"

namespace minirt {

/// Reads a plain binary STL file, in parallel and ten times as fast as Assimp. Nothing for one that is text, or has
/// colours or faulty numbers: those are Assimp's. Throws `std::runtime_error` if it is cut short or too large.
std::optional<ImportedModel> read_binary_stl(const ModelRequest& request);

}  // namespace minirt
