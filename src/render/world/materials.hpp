#pragma once

#include "minirt/scene/scene.hpp"
#include "render/world/records.hpp"

namespace minirt {

/// `material` has what it inherits filled in.
MaterialData material_data_of(const Material& material, const Scene& scene);

inline bool has_images(const MaterialData& material) {
    return material.colour_map != no_texture || material.bump_map != no_texture || material.normal_map != no_texture;
}

}  // namespace minirt
