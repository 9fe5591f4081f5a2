#pragma once

#include "minirt/scene/scene.hpp"
#include "render/world/records.hpp"

namespace minirt {

/// `material` has what it inherits filled in.
MaterialData material_data_of(const Material& material, const Scene& scene);

}  // namespace minirt
