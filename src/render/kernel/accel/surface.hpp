#pragma once

// From a hit to its `SurfaceInteraction`, in the space of the aggregate that was hit. The hit is at `ray.t_max`.

#include "render/kernel/accel/dispatch.hpp"
#include "render/kernel/accel/triangle_surface.hpp"
#include "render/world/materials.hpp"

KERNEL_NAMESPACE_BEGIN

/// The coordinates in which a shape's pattern is laid out.
template <class S>
KERNEL Frame pattern_frame(const Space& space, Primitive primitive, const MaterialData& material) {
    const auto& record = record_of<S>(space, primitive);
    if constexpr (std::is_same_v<S, Sphere>) {
        return rebase_frame(record.axes(), record.centre - space.origin.position);
    } else if constexpr (std::is_same_v<S, Triangle>) {
        return {mat3(1)};
    } else {
        const dvec3 offset = record.template as<S>().position - space.origin.position;
        Frame frame = rebase_frame(record.axes, offset);
        if (std::is_same_v<S, Plane> && !has_images(material)) {
            // A plane's checks repeat, so they are counted from nearby, where float32 is fine.
            const double period = 2 * (material.tile > 0 ? double{material.tile} : 1.0);
            frame.rotated_centre = offset * record.axes - glm::floor(offset * record.axes / period + 0.5) * period;
        }
        return frame;
    }
}

template <class S>
KERNEL_NOINLINE Surface shape_surface(const RenderContext& context, const Space& space, Primitive primitive,
                                      const Ray& ray, Mask mask, const SurfaceRequest& request) {
    constexpr float march_error_margin = 3;
    const auto shape = shape_of<S>(space, primitive);
    const PrimitiveAttributes attributes = space.applied_to(record_of<S>(space, primitive).attributes);
    const Vec3 point = point_at(ray, select(mask, ray.t_max, 0));
    Surface surface{{}, attributes.material, is_thin(shape)};
    SurfaceInteraction& hit = surface.hit;
    if constexpr (is_analytic<S>) {
        hit = make_interaction(point, safe_normalize(normal_at(shape, point)), attributes.colour);
    } else {
        hit = interaction_at(shape, point, attributes.colour);
    }
    hit.error_bound = error_bound_of(shape);
    if (is_marched(shape, context))
        hit.error_bound +=
            march_error_margin * march_tolerance_of(shape, space.origin).relative * path_length_at_hit(ray);

    const MaterialData& material = context.world.materials[attributes.material];
    if ((material.features & feature_pattern) == 0) return surface;
    const Frame frame = pattern_frame<S>(space, primitive, material);
    const Vec3 normal = hit.normal * frame.axes;
    const UVFootprint at =
        footprint_of(hit, ray, request, [&](const Vec3& p) { return uv_at(shape, to_local(frame, p), normal); });
    apply_pattern(context, material, at, mask, request.is_shaded, true, hit);
    return surface;
}

/// For any one primitive but an instance.
KERNEL_NOINLINE Surface surface_at(const RenderContext& context, const Space& space, Primitive primitive,
                                   const Ray& ray, Mask mask, const SurfaceRequest& request) {
    if (primitive.is_triangles()) return triangle_surface(context, space, primitive.ref, ray, mask, request);
    return with_shape(primitive,
                      [&]<class S>() { return shape_surface<S>(context, space, primitive, ray, mask, request); });
}

KERNEL_NAMESPACE_END
