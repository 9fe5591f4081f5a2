#pragma once

#include "render/kernel/material/texture_map.hpp"
#include "render/render_context.hpp"

KERNEL_NAMESPACE_BEGIN

/// How much of a surface a caller needs.
struct SurfaceRequest {
    bool is_shaded;                  ///< Otherwise only colour and alpha are wanted, unfiltered, as by a shadow ray.
    Float ray_width;                 ///< Of one sample, where it hits.
    MappedValues* values = nullptr;  ///< If set, a model's maps overwrite the lanes that they apply to.
};

struct Surface {
    SurfaceInteraction hit;
    Int material;
    bool is_thin;
};

KERNEL_NOINLINE void apply_pattern(const RenderContext& context, const MaterialData& material, const UVFootprint& at,
                                   Mask mask, bool is_shaded, bool may_mirror, SurfaceInteraction& hit) {
    const auto image = [&](int index) {
        return &*context.world.textures[index];
    };  // NOLINT(bugprone-unchecked-optional-access)
    const auto mapping = [&](int index) {
        return map_image(image(index), at, material.tile, may_mirror && context.view.camera.left_handed);
    };
    const float tap_fraction = context.sample_angle / context.origin.pixel_angle;
    if (material.colour_map != no_texture)
        hit = textured(hit, image(material.colour_map), mapping(material.colour_map), mask, tap_fraction);
    if (material.has_checker) hit.colour = mix(hit.colour, material.checker, checker_weight(at, material.tile));
    if (material.normal_map != no_texture && is_shaded) {
        const ImageMapping place = mapping(material.normal_map);
        const Vec3 texel =
            anisotropic(image(material.normal_map), mask, place.footprint, tap_fraction, place.how).colour;
        hit = normal_mapped(hit, texel, 1, at.gradient_u * place.width, at.gradient_v);
    }
    if (material.bump_map != no_texture && is_shaded)
        hit = bump_mapped(hit, image(material.bump_map), mapping(material.bump_map), at, mask);
}

/// `uv_of(point)` gives the place on the pattern of any point near the hit.
template <class UVOf>
KERNEL UVFootprint footprint_of(const SurfaceInteraction& hit, const Ray& ray, const SurfaceRequest& request,
                                const UVOf& uv_of) {
    UVFootprint at{uv_of(hit.point), Vec3(0.0F), Vec3(0.0F), 0, 0, 0};
    if (!request.is_shaded) return at;
    const Float h = difference_step(at.uv, request.ray_width);
    for (const float first : {1.0F, 0.0F}) {
        const Vec3 tangent = from_tangent_plane(hit.normal, first, 1 - first);
        at = add_difference(at, uv_of(hit.point + tangent * h), tangent, h);
    }
    return project_footprint(at, hit.normal, ray.direction, request.ray_width);
}

KERNEL_NAMESPACE_END
