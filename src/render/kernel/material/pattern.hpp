#ifndef MINIRT_RENDER_KERNEL_MATERIAL_PATTERN_HPP
#define MINIRT_RENDER_KERNEL_MATERIAL_PATTERN_HPP

// Checks, colour textures, bump maps and normal maps.

#include "render/kernel/core/interaction.hpp"
#include "render/kernel/core/uv.hpp"
#include "render/kernel/material/texture.hpp"

KERNEL_NAMESPACE_BEGIN

/// How u and v change along a surface, and how much of each one sample covers.
struct UVFootprint {
    UV uv;
    Vec3 gradient_u;
    Vec3 gradient_v;
    Float size_u;
    Float size_v;
    Float correlation;
};

/// How far from a hit to read u and v again, so that no shape needs to give its derivatives.
KERNEL Float difference_step(UV uv, Float ray_width) { return max(ray_width, 1e-4F * max(abs(uv.u), abs(uv.v))); }

KERNEL Float change_across_seam(bool has_seam, Float change, Float period) {
    return has_seam ? change - round(change / period) * period : change;
}

/// Adds the change from `at.uv` to `there`, which is `h` away along one of two perpendicular tangents.
KERNEL UVFootprint add_difference(UVFootprint at, UV there, Vec3 tangent, Float h) {
    at.gradient_u = at.gradient_u + tangent * (change_across_seam(at.uv.has_seam, there.u - at.uv.u, at.uv.width) / h);
    at.gradient_v = at.gradient_v + tangent * (change_across_seam(at.uv.has_seam, there.v - at.uv.v, at.uv.height) / h);
    return at;
}

/// Projects a ray's round cross-section onto the surface, once the gradients are known.
KERNEL UVFootprint project_footprint(UVFootprint at, Vec3 normal, Vec3 direction, Float ray_width) {
    const Float slant = 1.0F / max(abs(dot(direction, normal)), 1e-4F);
    const Float u_along_ray = dot(at.gradient_u, direction) * slant;
    const Float v_along_ray = dot(at.gradient_v, direction) * slant;
    const Float rate_u = sqrt(length_squared(at.gradient_u) + u_along_ray * u_along_ray);
    const Float rate_v = sqrt(length_squared(at.gradient_v) + v_along_ray * v_along_ray);
    at.size_u = ray_width * rate_u;
    at.size_v = ray_width * rate_v;
    at.correlation = (dot(at.gradient_u, at.gradient_v) + u_along_ray * v_along_ray) / (rate_u * rate_v);
    return at;
}

/// 1 on the second colour's checks and 0 on the first's, fading to a half where checks are too small to see.
KERNEL Float checker_weight(UVFootprint at, float tile) {
    const Float per_check = 1.0F / (tile > 0.0F ? Float(tile) : at.uv.check_size);
    // The nudge keeps rounding from speckling an edge that runs exactly along a row of pixels.
    const Float pairs = 0.5F * (floor(at.uv.u * per_check + 1e-4F) + floor(at.uv.v * per_check + 1e-4F));
    return mix(2.0F * (pairs - floor(pairs)), 0.5F, smoothstep(0.4F, 1.2F, max(at.size_u, at.size_v) * per_check));
}

/// An image as it lies on a surface.
struct ImageMapping {
    Float width;  ///< The lengths that it covers. The width is negative if it is flipped.
    Float height;
    TextureFootprint footprint;
    TextureSampler how;
};

/// `is_mirrored` flips the image, so that it reads the right way in a picture that is itself mirrored.
KERNEL ImageMapping map_image(Texture image, UVFootprint at, float tile, bool is_mirrored) {
    const float columns = float(level_width(image, 0));
    const float rows = float(level_height(image, 0));
    const Float width = tile > 0.0F ? Float(tile) : at.uv.width;
    const Float height = tile > 0.0F ? Float(tile * rows / columns) : at.uv.height;
    // At a pole, every column of the image is in one place. Blurring them together would blur the rows as well.
    const Float size_u = at.uv.has_seam ? min(at.size_u, 16.0F * at.size_v) : at.size_u;
    const float flip = is_mirrored ? -1.0F : 1.0F;
    const bool repeats = tile > 0.0F || !at.uv.has_border;
    const ImageMapping mapping = {flip * width,
                                  height,
                                  {(is_mirrored ? at.uv.width - at.uv.u : at.uv.u) / width, at.uv.v / height,
                                   size_u / width * columns, at.size_v / height * rows, flip * at.correlation},
                                  {repeats || at.uv.has_seam, repeats, false, false}};
    return mapping;
}

KERNEL SurfaceInteraction textured(SurfaceInteraction hit, Texture image, ImageMapping mapping, Mask mask,
                                   float tap_fraction) {
    mapping.how.has_alpha = has_transparency(image);
    const Rgba mean = anisotropic(image, mask, mapping.footprint, tap_fraction, mapping.how);
    hit.colour = mapping.how.has_alpha ? mean.colour * (1.0F / max(mean.alpha, 1e-6F)) : mean.colour;
    hit.alpha = mean.alpha;
    return hit;
}

KERNEL Float brightness_at(Texture image, ImageMapping mapping, Mask mask, Float du, Float dv, Float texels) {
    mapping.how.is_height = true;
    const Rgba mean = trilinear(image, mask, mapping.footprint.u + du, mapping.footprint.v + dv, texels, mapping.how);
    return dot(mean.colour, Vec3(1.0F / 3.0F));
}

/// Takes the image's brightness as a height: white stands a fiftieth of the image's width above black.
KERNEL SurfaceInteraction bump_mapped(SurfaceInteraction hit, Texture image, ImageMapping mapping, UVFootprint at,
                                      Mask mask) {
    const Float texels = max(mapping.footprint.width, mapping.footprint.height);
    const Float du = max(texels, 1.0F) / float(level_width(image, 0));
    const Float dv = max(texels, 1.0F) / float(level_height(image, 0));
    const Float here = brightness_at(image, mapping, mask, 0.0F, 0.0F, texels);
    const Float slope_u = (brightness_at(image, mapping, mask, du, 0.0F, texels) - here) / (du * mapping.width);
    const Float slope_v = (brightness_at(image, mapping, mask, 0.0F, dv, texels) - here) / (dv * mapping.height);
    const Vec3 gradient = (at.gradient_u * slope_u + at.gradient_v * slope_v) * (0.02F * abs(mapping.width));
    hit.shading_normal = safe_normalize(hit.shading_normal - gradient);
    return hit;
}

/// A normal map's red runs to the image's right, its green to the image's top and its blue out of the surface, as in
/// glTF. `to_right` and `to_bottom` are the gradients of the image's coordinates, which may be mirrored.
KERNEL SurfaceInteraction normal_mapped(SurfaceInteraction hit, Vec3 texel, float strength, Vec3 to_right,
                                        Vec3 to_bottom) {
    const Vec3 local = texel * 2.0F - Vec3(1.0F);
    const Vec3 along_row = cross(hit.normal, safe_normalize(to_bottom));
    const Float handedness = copy_sign(1.0F, dot(along_row, to_right));
    const Vec3 tangent = safe_normalize(perpendicular_part(along_row, hit.shading_normal));
    const Vec3 tilt = tangent * (local.x * handedness) + cross(hit.shading_normal, tangent) * local.y;
    hit.shading_normal = safe_normalize(tilt * strength + hit.shading_normal * max(local.z, 1e-3F));
    return hit;
}

/// Those of a material's images that are wanted. The others are `no_image`.
struct PatternImages {
    Texture colour;
    Texture normal;
    Texture bump;
};

KERNEL Vec3 checkered(Vec3 colour, MaterialData material, UVFootprint at) {
    return material.has_checker ? mix(colour, Vec3(material.checker), checker_weight(at, material.tile)) : colour;
}

KERNEL SurfaceInteraction patterned(SurfaceInteraction hit, MaterialData material, PatternImages images, UVFootprint at,
                                    Mask mask, bool is_mirrored, float tap_fraction) {
    if (images.colour != no_image)
        hit =
            textured(hit, images.colour, map_image(images.colour, at, material.tile, is_mirrored), mask, tap_fraction);
    hit.colour = checkered(hit.colour, material, at);
    if (images.normal != no_image) {
        const ImageMapping place = map_image(images.normal, at, material.tile, is_mirrored);
        const Vec3 texel = anisotropic(images.normal, mask, place.footprint, tap_fraction, place.how).colour;
        hit = normal_mapped(hit, texel, 1.0F, at.gradient_u * place.width, at.gradient_v);
    }
    if (images.bump != no_image)
        hit = bump_mapped(hit, images.bump, map_image(images.bump, at, material.tile, is_mirrored), at, mask);
    return hit;
}

KERNEL_NAMESPACE_END

#endif
