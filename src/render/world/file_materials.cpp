#include "render/world/file_materials.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "minirt/image/srgb.hpp"
#include "render/world/enclosure.hpp"
#include "render/world/materials.hpp"

namespace minirt {
namespace {

static_assert(int(TextureMap::Wrap::repeat) == wrap_repeat && int(TextureMap::Wrap::clamp) == wrap_clamp &&
              int(TextureMap::Wrap::mirror) == wrap_mirror && int(TextureMap::Channel::alpha) == alpha_channel);

bool has_vertex_alpha(const TriangleMesh& mesh) {
    return std::ranges::any_of(mesh.colours.values, [](Texel colour) { return colour < opaque_alpha; });
}

bool has_maps(const ModelMaterial& m) {
    return m.base_colour_map || m.metallic_map || m.roughness_map || m.transmission_map || m.normal_map || m.bump_map;
}

}  // namespace

FileMaterials::FileMaterials(const ModelData& model, int first_image)
    : model_(&model),
      first_image_(first_image),
      has_vertex_alpha_(std::ranges::any_of(model.meshes, has_vertex_alpha)),
      glass_kinds_(glass_kinds_of(model)) {}

std::vector<uint> FileMaterials::traversal_features() const {
    std::vector<uint> features;
    for (const ModelMaterial& material : model_->materials)
        features.push_back((has_holes(material) ? feature_cutout : 0) |
                           (material.surface.transmit > 0 ? feature_transmission : 0));
    return features;
}

void FileMaterials::compile(const Material& line, const Scene& scene, std::span<MaterialData> materials,
                            std::span<FileMaterialData> file_materials) const {
    for (std::size_t n = 0; n < model_->materials.size(); ++n) {
        const ModelMaterial material = overridden(model_->materials[n], line);
        materials[n] = material_data_of(material.surface, scene);
        if (has_holes(material)) materials[n].features |= feature_cutout | feature_maps;
        if (has_maps(material)) materials[n].features |= feature_maps;
        if (material.emission != vec3(0)) materials[n].features |= feature_maps | feature_emission | feature_weights;
        file_materials[n] = file_data_of(material, line.transmit > 0 ? glass_unwound : glass_kinds_[n]);
    }
}

bool FileMaterials::has_holes(const ModelMaterial& material) const {
    if (material.alpha_mode == ModelMaterial::AlphaMode::opaque) return false;
    const std::optional<TextureMap>& map = material.alpha_map;
    const bool is_mask = material.alpha_mode == ModelMaterial::AlphaMode::mask;
    return material.alpha < (is_mask ? material.alpha_cutoff : 1) || has_vertex_alpha_ ||
           (map && (map->channel != TextureMap::Channel::alpha || model_->images[map->image].has_transparency));
}

MapData FileMaterials::map_data_of(const std::optional<TextureMap>& map) const {
    if (!map) return {.image = no_texture};
    const glm::mat2x3 rows = transpose(map->transform);
    return {.image = first_image_ + int(map->image),
            .to_right = rows[0],
            .to_bottom = vec3(0, 0, 1) - rows[1],
            .wrap_u = int(map->wrap_u),
            .wrap_v = int(map->wrap_v),
            .channel = int(map->channel)};
}

FileMaterialData FileMaterials::file_data_of(const ModelMaterial& material, int glass) const {
    const vec3 colour = clamp(material.base_colour, 0.0F, 1.0F);
    return {.colour = {srgb_from_linear(colour.r), srgb_from_linear(colour.g), srgb_from_linear(colour.b)},
            .linear_colour = colour,
            .emission = material.emission,
            .alpha = material.alpha,
            .alpha_cutoff = material.alpha_mode == ModelMaterial::AlphaMode::mask ? material.alpha_cutoff : -1,
            .normal_scale = material.normal_scale,
            .glass = glass,
            .colour_map = map_data_of(material.base_colour_map),
            .emission_map = map_data_of(material.emission_map),
            .alpha_map = map_data_of(has_holes(material) ? material.alpha_map : std::nullopt),
            .metallic_map = map_data_of(material.metallic_map),
            .roughness_map = map_data_of(material.roughness_map),
            .transmission_map = map_data_of(material.transmission_map),
            .normal_map = map_data_of(material.normal_map),
            .bump_map = map_data_of(material.bump_map)};
}

}  // namespace minirt
