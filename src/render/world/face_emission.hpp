#pragma once

#include "render/world/models.hpp"

namespace minirt {

/// About the mean luminance that a face emits through its file's material. An emissive map is mostly black, and a face
/// on such a part is not worth aiming at.
float emitted_luminance(const Models& models, const FileMaterialData& material, const TriangleMesh& mesh,
                        std::uint32_t face);

}  // namespace minirt
