#include "minirt/scene/model_material.hpp"

#include <algorithm>

#include "scene/material_members.hpp"

namespace minirt {

ModelMaterial overridden(ModelMaterial material, const Material& line) {
    const auto gives = [&](auto member) { return !line.base.empty() || (line.given & bit_of(member)) != 0; };
    Material& surface = material.surface;
    for_each_inherited([&](auto member, auto) {
        if (gives(member)) surface.*member = line.*member;
    });
    if (gives(&Material::roughness) || gives(&Material::blur) || gives(&Material::shininess)) {
        surface.roughness = line.roughness;
        material.roughness_map.reset();
    }
    if (gives(&Material::metallic)) material.metallic_map.reset();
    if (gives(&Material::transmit)) material.transmission_map.reset();
    if (gives(&Material::emit)) {
        material.emission = glm::vec3(0);
        material.emission_map.reset();
    }
    // The file's share of glass gives way to the line's mirror.
    surface.transmit = std::min(surface.transmit, 1 - surface.reflect);
    if (line.texture) {
        material.base_colour = glm::vec3(1);
        material.base_colour_map.reset();
        material.alpha_map.reset();
    }
    if (line.normal || line.bump) {
        material.normal_scale = 1;
        material.normal_map.reset();
        material.bump_map.reset();
    }
    return material;
}

}  // namespace minirt
