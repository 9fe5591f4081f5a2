#ifndef MINIRT_RENDER_KERNEL_MATERIAL_FILE_MATERIAL_HPP
#define MINIRT_RENDER_KERNEL_MATERIAL_FILE_MATERIAL_HPP

// How the colours and texture coordinates at a face's corners combine with the material of a model's file.

#include "render/kernel/core/colour.hpp"
#include "render/kernel/material/texture_map.hpp"
#include "render/kernel/shapes/triangle.hpp"

KERNEL_NAMESPACE_BEGIN

KERNEL Rgba linear_vertex_colour(Int argb) {
    const Rgba colour = {linear_from_srgb(unpack_colour(argb)), to_float(argb >> 24) * (1.0F / 255.0F)};
    return colour;
}

/// In linear light, between corners whose colours are 0xAARRGGBB.
KERNEL Rgba vertex_colour(Int a, Int b, Int c, Vec3 weights) {
    const Rgba none = {Vec3(0.0F), 0.0F};
    const Rgba two =
        add_weighted(add_weighted(none, linear_vertex_colour(a), weights.x), linear_vertex_colour(b), weights.y);
    return add_weighted(two, linear_vertex_colour(c), weights.z);
}

/// The texture coordinates at a face's corners, in x and y.
struct CornerUVs {
    Vec3 a;
    Vec3 b;
    Vec3 c;
};

KERNEL MeshCoordinates mesh_coordinates(Triangles triangle, CornerUVs corners, Vec3 weights, Vec3 normal,
                                        Vec3 direction, Float ray_width) {
    const Vec3 uv = corners.a * weights.x + corners.b * weights.y + corners.c * weights.z;
    const Float per_area = 1.0F / nonzero(dot(normal_of(triangle), normal));
    const Vec3 gradient_b = cross(triangle.ac, normal) * per_area;
    const Vec3 gradient_c = cross(normal, triangle.ab) * per_area;
    const Vec3 ab = corners.b - corners.a;
    const Vec3 ac = corners.c - corners.a;
    const MeshCoordinates at = {Vec3(uv.x, uv.y, 1.0F),
                                gradient_b * ab.x + gradient_c * ac.x,
                                gradient_b * ab.y + gradient_c * ac.y,
                                normal,
                                direction,
                                ray_width};
    return at;
}

/// Where a point lies on the pattern of a `mesh` line, for a mesh of this size that has texture coordinates.
KERNEL UV mesh_uv(CornerUVs corners, Vec3 weights, float size) {
    const Vec3 place = corners.a * weights.x + corners.b * weights.y + corners.c * weights.z;
    const UV uv = {place.x * size, (1.0F - place.y) * size, size, size, size / 8.0F, false, false};
    return uv;
}

KERNEL bool colour_map_has_alpha(FileMaterialData material) {
    return material.alpha_map.image == material.colour_map.image && material.alpha_map.channel == alpha_channel;
}

/// The factor, the map's texel and the vertices' colour are multiplied in linear light. The result is in sRGB.
KERNEL Vec3 file_colour(FileMaterialData material, Vec3 texel, bool has_vertex_colours, Vec3 vertex) {
    const bool has_map = material.colour_map.image != no_texture;
    if (!has_vertex_colours && !has_map) return Vec3(material.colour);
    if (!has_vertex_colours && material.linear_colour == vec3(1.0F)) return texel;
    return srgb_from_linear((has_map ? linear_from_srgb(texel) * vertex : vertex) * Vec3(material.linear_colour));
}

/// The relief's height is `scale` times a fraction of the image's width on the surface.
KERNEL SurfaceInteraction bump_mapped(SurfaceInteraction hit, Texture image, MapData map, MeshCoordinates at,
                                      float scale, Mask mask) {
    UVFootprint place = place_in_map(map, at);
    const Float height = scale * inverse_sqrt(length_squared(place.gradient_u) + 1e-12F);
    place.gradient_u = place.gradient_u * height;
    place.gradient_v = place.gradient_v * height;
    return bump_mapped(hit, image, mapping_of(image, map, place), place, mask);
}

KERNEL_NAMESPACE_END

#endif
