#include "render/world/materials.hpp"

#include <algorithm>

namespace minirt {

MaterialData material_data_of(const Material& material, const Scene& scene) {
    const auto image = [&](std::optional<std::uint32_t> index) {
        return index && scene.textures[*index].contents ? static_cast<int>(*index) : no_texture;
    };
    const double matte = std::max(0.0, 1 - material.reflect - material.transmit);
    MaterialData data{.ambient = float(matte),
                      .diffuse = float(matte * material.diffuse),
                      .specular = float(material.specular),
                      .shininess = float(material.shininess),
                      .reflection = float(material.reflect),
                      .transmission = float(material.transmit),
                      .ior = float(std::clamp(material.ior, 1e-3, 1e3)),
                      .blur = float(material.blur),
                      .emission = float(material.lamp > 0 ? std::max(material.emit, 1.0) : material.emit),
                      .tile = float(material.tile),
                      .has_checker = material.checker.has_value(),
                      .checker = material.checker.value_or(Colour{}) / 255.0F,
                      .colour_map = image(material.texture),
                      .bump_map = image(material.bump)};
    const auto add_if = [&](bool present, uint feature) { data.features |= present ? feature : 0; };
    add_if(data.ambient != 1 || data.diffuse != 1 || data.emission != 0, feature_weights);
    add_if(data.specular > 0, feature_highlight);
    add_if(data.reflection > 0, feature_reflection);
    add_if(data.transmission > 0, feature_transmission);
    add_if(data.has_checker || data.colour_map != no_texture || data.bump_map != no_texture, feature_pattern);
    add_if(data.colour_map != no_texture && scene.textures[data.colour_map].contents->has_transparency, feature_cutout);
    return data;
}

}  // namespace minirt
