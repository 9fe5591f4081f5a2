#ifndef MINIRT_RENDER_GPU_SHADERS_FILE_SURFACE_GLSL
#define MINIRT_RENDER_GPU_SHADERS_FILE_SURFACE_GLSL

// What the material of a model's file does to a hit, as in kernel/accel/file_surface.hpp.

#include "render/gpu/shaders/space.glsl"
#include "render/kernel/material/file_material.hpp"

Texture image_of(int map) { return map == no_texture ? no_image : Texture(map); }

/// The maps are read in a loop, so that the shader has one copy of the filter. Those from `map_roughness` on are for
/// shading alone.
const uint map_alpha = 0U;
const uint map_colour = 1U;
const uint map_metallic = 2U;
const uint map_transmission = 3U;
const uint map_roughness = 4U;
const uint map_emission = 5U;
const uint map_normal = 6U;
const uint map_count = 7U;

MapData map_of(uint material, uint which) {
    switch (which) {
        case map_alpha:
            return file_material_at(material).alpha_map;
        case map_colour:
            return file_material_at(material).colour_map;
        case map_metallic:
            return file_material_at(material).metallic_map;
        case map_transmission:
            return file_material_at(material).transmission_map;
        case map_roughness:
            return file_material_at(material).roughness_map;
        case map_emission:
            return file_material_at(material).emission_map;
    }
    return file_material_at(material).normal_map;
}

/// A map that is missing is white.
struct FileTexels {
    float alpha;
    vec3 colour;
    MappedValues values;  ///< Its emission is in sRGB, and without the material's factor.
    vec3 normal;
};

FileTexels read_maps(uint material, MeshCoordinates at, uint first, uint end) {
    FileTexels texels = {1.0F, vec3(1.0F), {1.0F, 1.0F, 1.0F, vec3(1.0F)}, vec3(1.0F)};
    for (uint which = first; which < end; ++which) {
        const MapData map = map_of(material, which);
        if (map.image == no_texture) continue;
        const bool has_alpha = which == map_colour ? colour_map_has_alpha(file_material_at(material))
                                                   : which < map_emission && map.channel == alpha_channel;
        const Rgba texel = read_map(image_of(map.image), map, at, true, frame.tap_fraction, has_alpha);
        const float number = channel_of(texel, map.channel);
        if (which == map_alpha) texels.alpha = number;
        if (which == map_colour) texels.colour = texel.colour;
        if (which == map_metallic) texels.values.metallic = number;
        if (which == map_transmission) texels.values.transmission = number;
        if (which == map_roughness) texels.values.roughness = number;
        if (which == map_emission) texels.values.emission = texel.colour;
        if (which == map_normal) texels.normal = texel.colour;
    }
    return texels;
}

CornerUVs corner_uvs(Space space, uint slot) {
    if (aggregate_of(space).uvs == 0U) return CornerUVs(vec3(0.0F), vec3(0.0F), vec3(0.0F));
    const uint first = aggregate_of(space).uvs + 6U * slot;
    return CornerUVs(vec3(floats[first], floats[first + 1U], 0.0F), vec3(floats[first + 2U], floats[first + 3U], 0.0F),
                     vec3(floats[first + 4U], floats[first + 5U], 0.0F));
}

Rgba vertex_colour(Space space, uint slot, vec3 weights) {
    if (aggregate_of(space).colours == 0U) return Rgba(vec3(1.0F), 1.0F);
    const uint first = aggregate_of(space).colours + 3U * slot;
    return vertex_colour(words[first], words[first + 1U], words[first + 2U], weights);
}

SurfaceInteraction with_relief(SurfaceInteraction hit, FileMaterialData file, MeshCoordinates at, vec3 texel) {
    if (file.normal_map.image != no_texture) {
        const UVFootprint place = place_in_map(file.normal_map, at);
        hit = normal_mapped(hit, texel, file.normal_scale, place.gradient_u, place.gradient_v);
    }
    if (file.bump_map.image == no_texture) return hit;
    return bump_mapped(hit, image_of(file.bump_map.image), file.bump_map, at, file.normal_scale, true);
}

/// Without `is_shaded`, only alpha and what glass lets through are wanted.
void apply_file_material(uint material, MeshCoordinates at, Rgba vertex, bool has_vertex_colours, bool is_shaded,
                         inout SurfaceInteraction hit, inout MappedValues mapped) {
    const uint features = material_at(material).features;
    hit.colour = file_material_at(material).colour;
    if (!has_vertex_colours && (features & feature_maps) == 0U) return;
    const bool needs_alpha = !is_shaded && (features & feature_cutout) != 0U;
    const uint end = is_shaded ? map_count : ((features & feature_transmission) != 0U ? map_roughness : map_colour);
    const FileTexels texels = read_maps(material, at, needs_alpha ? map_alpha : map_colour, end);
    const FileMaterialData file = file_material_at(material);
    if (needs_alpha) hit.alpha = opacity_of(file, vertex.alpha * texels.alpha);
    hit.colour = file_colour(file, texels.colour, has_vertex_colours, vertex.colour);
    mapped = texels.values;
    mapped.emission = linear_from_srgb(texels.values.emission) * file.emission;
    if (is_shaded) hit = with_relief(hit, file, at, texels.normal);
}

#endif
