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
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
        return index == no_texture ? no_image : &*context.world.textures[index];
    };
    const PatternImages images{image(material.colour_map), image(is_shaded ? material.normal_map : no_texture),
                               image(is_shaded ? material.bump_map : no_texture)};
    if (images.colour == no_image && images.normal == no_image && images.bump == no_image) {
        hit.colour = checkered(hit.colour, material, at);  // Without copying the whole hit in and out.
        return;
    }
    hit = patterned(hit, material, images, at, mask, may_mirror && context.view.camera.left_handed,
                    context.sample_angle / context.origin.pixel_angle);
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
