#pragma once

// Tracing shadow rays to one of the scene's lights.

#include "render/kernel/accel/occluded.hpp"
#include "render/kernel/integrator/path_queue.hpp"
#include "render/kernel/light/light.hpp"

KERNEL_NAMESPACE_BEGIN

KERNEL Apex apex_of(const LightData& light) {
    if (light.is_sun) return {};
    return {light.shape == light_point ? Apex::Kind::end : Apex::Kind::wide, light.position};
}

KERNEL Float stopped_short(const RenderContext& context, Float t, Float path_length) {
    return stopped_short(t, path_length, context.marches() ? context.origin.pixel_angle : 0);
}

/// A lamp shines from its surface, so what is inside it casts no shadow.
KERNEL_NOINLINE void stop_at_lamp(TraversalContext& traversal, Primitive lamp, RayStream& rays, PacketMask packets) {
    Hits hits{};
    closest_hit(traversal, rays, hits, lamp, packets);
    for_each_vector(packets, [&](int i) {
        rays.t_max.set(i, hits.primitive[i] != 0U,
                       stopped_short(*traversal.render, rays.t_max[i], rays.path_length[i]));
    });
}

/// For a lamp whose own shape is out of reach in an instance, the ellipsoid within it serves.
KERNEL_NOINLINE void stop_at_extent(const RenderContext& context, const LightData& light, RayStream& rays,
                                    PacketMask packets) {
    const mat3 to_unit = glm::inverse(light.extent);
    for_each_vector(packets, [&](int i) {
        Ray ray = rays[i];
        ray.origin = ray.origin - light.position;
        const TransformedRay local(to_unit, ray);
        const Float t = between_roots(sphere_quadratic(Vec3(0.0F), 1.0F, local.ray)).enter / local.scale;
        rays.t_max.set(i, t > 0.0F && t < ray.t_max, stopped_short(context, t, ray.path_length));
    });
}

/// All of the tree is within this distance of the light.
KERNEL float tree_extent(const RenderContext& context, const LightData& light) {
    return context.bvh_distance + glm::length(light.position);
}

KERNEL bool has_distant_points(const RenderContext& context, const LightData& light, const RayStream& rays) {
    constexpr float distant_ratio = 100;
    Float longest = 0;
    for (int i = 0; i < rays.size; i += lanes) longest = max(longest, rays.t_max[i]);
    return any(longest > distant_ratio * tree_extent(context, light));
}

/// From a wall on the horizon, float32 cannot make out what stands near the light. There is nothing to hit before
/// the tree, so such rays start just outside it, measured back from the light.
KERNEL_NOINLINE void start_near_tree(const RenderContext& context, const LightData& light, RayStream& rays) {
    const float extent = tree_extent(context, light);
    for (int i = 0; i < rays.size; i += lanes) {
        const Mask is_far = rays.t_max[i] > 2 * extent;
        rays.origin.set(i, is_far, Vec3(light.position) - rays.direction[i] * extent);
        rays.path_length.set(i, is_far, extent);
        rays.t_max.set(i, is_far, stopped_short(context, extent, extent));
    }
}

/// `occluded`, for rays that have been aimed at this light.
KERNEL PacketMask occluded_from(TraversalContext& traversal, const RenderLight& light, PathStream& shadows,
                                PacketMask packets, ShadowScope scope) {
    const RenderContext& context = *traversal.render;
    RayStream& rays = shadows.rays;
    if (light.lamp.is_pierced && light.lamp.primitive) stop_at_lamp(traversal, light.lamp.primitive, rays, packets);
    if (light.lamp.is_pierced && !light.lamp.primitive) stop_at_extent(context, light.data, rays, packets);
    if (scope.includes_tree && rays.apex.kind == Apex::Kind::end && has_distant_points(context, light.data, rays)) {
        occluded(traversal, rays, shadows.throughput, packets,
                 {.planes = std::exchange(scope.planes, {}), .includes_tree = false, .glass = scope.glass});
        start_near_tree(context, light.data, rays);
    }
    return occluded(traversal, rays, shadows.throughput, packets, scope);
}

KERNEL_NAMESPACE_END
