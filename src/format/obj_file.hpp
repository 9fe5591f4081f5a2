#pragma once

#include <cstddef>
#include <filesystem>

#include "minirt/scene/assets.hpp"

namespace minirt {

/// The faces of a Wavefront OBJ file as triangles. Throws `std::runtime_error` with the reason, and the file's line
/// where there is one.
ModelData read_obj(const std::filesystem::path& file, std::size_t most_triangles);

}  // namespace minirt
