#include "render/world/materials.hpp"

#include <algorithm>
#include <cmath>

namespace minirt {
namespace {

/// The roughness whose highlight is as wide as Phong's. Walter and others, "Microfacet models for refraction through
/// rough surfaces", 2007, give alpha for an exponent about the half vector, which is four times Phong's.
double roughness_of_shininess(double shininess) { return std::pow(2 / (4 * shininess + 2), 0.25); }

/// The roughness that scatters half of a mirror's rays as far as `blur` does.
double roughness_of_blur(double blur) { return std::sqrt(blur / std::sqrt(8.0)); }

double roughness_of(const Material& material) {
    return material.roughness.value_or(material.blur > 0 ? roughness_of_blur(material.blur)
                                                         : roughness_of_shininess(material.shininess));
}

}  // namespace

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
                      .mirror_roughness = float(material.roughness.value_or(roughness_of_blur(material.blur))),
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
