#include "render/world/materials.hpp"

#include <algorithm>

#include "minirt/scene/materials.hpp"

namespace minirt {
MaterialData material_data_of(const Material& material, const Scene& scene) {
    const auto image = [&](std::optional<std::uint32_t> index) {
        return index && scene.textures[*index].contents ? static_cast<int>(*index) : no_texture;
    };
    const double matte = std::max(0.0, 1 - material.reflect - material.transmit);
    const double glow = material.lamp > 0 ? std::max(0.0, 1 - material.emit) : 0;
    MaterialData data{.ambient = float(matte),
                      .diffuse = float(matte * material.diffuse),
                      .specular = float(material.specular),
                      .shininess = float(material.shininess),
                      .reflection = float(material.reflect),
                      .transmission = float(material.transmit),
                      .ior = float(std::clamp(material.ior, 1e-3, 1e3)),
                      .blur = float(material.blur),
                      .metallic = float(material.metallic),
                      .roughness = float(roughness_of(material)),
                      .mirror_roughness = float(mirror_roughness_of(material)),
                      .emission = float(material.emit + glow),
                      .glow = float(glow),
                      .tile = float(material.tile),
                      .has_checker = material.checker.has_value(),
                      .checker = material.checker.value_or(Colour{}) / 255.0F,
                      .colour_map = image(material.texture),
                      .bump_map = image(material.bump),
                      .normal_map = image(material.normal)};
    const auto add_if = [&](bool present, uint feature) { data.features |= present ? feature : 0; };
    add_if(data.ambient != 1 || data.diffuse != 1 || data.emission != 0, feature_weights);
    add_if(material.emit > 0, feature_emission);
    add_if(data.specular > 0, feature_highlight);
    add_if(data.reflection > 0, feature_reflection);
    add_if(material.catches_shadows, feature_catcher);
    add_if(data.transmission > 0, feature_transmission);
    add_if(data.metallic > 0, feature_metal);
    add_if(material.roughness.has_value(), feature_roughness);
    add_if(data.has_checker || has_images(data), feature_pattern);
    add_if(data.colour_map != no_texture && scene.textures[data.colour_map].contents->has_transparency, feature_cutout);
    return data;
}

}  // namespace minirt
