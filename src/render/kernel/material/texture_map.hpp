#ifndef MINIRT_RENDER_KERNEL_MATERIAL_TEXTURE_MAP_HPP
#define MINIRT_RENDER_KERNEL_MATERIAL_TEXTURE_MAP_HPP

// The maps of a model's materials, each of which has its own transform and wrap modes.

#include "render/kernel/material/pattern.hpp"

KERNEL_NAMESPACE_BEGIN

/// What the maps of a model's material give one hit. The first three multiply the material's own.
struct MappedValues {
    Float metallic;
    Float roughness;
    Float transmission;
    Vec3 emission;  ///< Linear radiance, in addition to that of `MaterialData::emission`.
};

KERNEL MappedValues unmapped_values() {
    const MappedValues values = {1.0F, 1.0F, 1.0F, Vec3(0.0F)};
    return values;
}

/// A hit in a mesh's texture coordinates.
struct MeshCoordinates {
    Vec3 uv;  ///< u, v and 1.
    Vec3 gradient_u;
    Vec3 gradient_v;
    Vec3 normal;
    Vec3 direction;   ///< The ray's.
    Float ray_width;  ///< Zero to read a map unfiltered.
};

/// A mirrored image runs backwards in every other repeat.
KERNEL Float folded(Float place, int wrap) {
    return wrap == wrap_mirror ? abs(place - 2.0F * round(0.5F * place)) : place;
}

/// The same hit in a map's image, which is 1 wide and 1 high.
KERNEL UVFootprint place_in_map(MapData map, MeshCoordinates at) {
    const UVFootprint place = {{folded(dot(at.uv, Vec3(map.to_right)), map.wrap_u),
                                folded(dot(at.uv, Vec3(map.to_bottom)), map.wrap_v), 1.0F, 1.0F, 1.0F, false, true},
                               at.gradient_u * map.to_right.x + at.gradient_v * map.to_right.y,
                               at.gradient_u * map.to_bottom.x + at.gradient_v * map.to_bottom.y,
                               0.0F,
                               0.0F,
                               0.0F};
    return project_footprint(place, at.normal, at.direction, at.ray_width);
}

KERNEL ImageMapping mapping_of(Texture image, MapData map, UVFootprint place) {
    ImageMapping mapping = map_image(image, place, 0.0F, false);
    mapping.how.repeats_u = map.wrap_u == wrap_repeat;
    mapping.how.repeats_v = map.wrap_v == wrap_repeat;
    return mapping;
}

/// With `has_alpha`, the colours of transparent texels are left out of the mean. It is not premultiplied.
KERNEL_NOINLINE Rgba read_map(Texture image, MapData map, MeshCoordinates at, Mask mask, float tap_fraction,
                              bool has_alpha) {
    ImageMapping mapping = mapping_of(image, map, place_in_map(map, at));
    mapping.how.has_alpha = has_alpha;
    Rgba mean = anisotropic(image, mask, mapping.footprint, tap_fraction, mapping.how);
    if (has_alpha) mean.colour = mean.colour * (1.0F / max(mean.alpha, 1e-6F));
    return mean;
}

KERNEL Float channel_of(Rgba texel, int channel) {
    return channel == 0 ? texel.colour.x : channel == 1 ? texel.colour.y : channel == 2 ? texel.colour.z : texel.alpha;
}

/// Whether one look-up serves both, as for glTF's metal and roughness.
KERNEL bool read_alike(MapData a, MapData b) {
    return a.image == b.image && a.to_right == b.to_right && a.to_bottom == b.to_bottom && a.wrap_u == b.wrap_u &&
           a.wrap_v == b.wrap_v && (a.channel == alpha_channel) == (b.channel == alpha_channel);
}

/// The opacity of a material whose map and vertices have this alpha.
KERNEL Float opacity_of(FileMaterialData material, Float alpha) {
    alpha *= material.alpha;
    return material.alpha_cutoff < 0.0F ? alpha : select(alpha >= material.alpha_cutoff, 1.0F, 0.0F);
}

KERNEL_NAMESPACE_END

#endif
