#pragma once

#include "render/kernel/accel/surface.hpp"
#include "render/kernel/accel/traversal_context.hpp"

KERNEL_NAMESPACE_BEGIN

/// Whether a hit counts. A rejected one lets the ray go on, as if the surface were not there.
///
/// Over a pixel's samples, a texel is solid as often as its alpha says. `layer` decorrelates the thresholds of the
/// surfaces along one ray.
KERNEL Mask is_accepted(const TraversalContext& context, const SurfaceInteraction& hit, std::uint32_t layer) {
    // The rays of a path tracer's stream are not all of one sample, so each draws from where it hit.
    if (context.render->traces_paths())
        return hit.alpha >
               to_unit_float(hash(as_int(hit.point.x) + hash(as_int(hit.point.y) + hash(as_int(hit.point.z)))));
    return hit.alpha >= context.render->sampler.stratum(context.sample_index, layer);
}

/// Tests some lanes against one primitive that is not an instance. This is the general way, for any shape, material and
/// mode. The loops in the other files are faster, and call it for whatever they leave out.
template <class Query>
KERNEL_NOINLINE void intersect_filtered(const Traversal<Query>& traversal, Primitive primitive, VectorLanes rays) {
    constexpr int max_rejections = 8;
    constexpr float march_restart_margin = 8;
    const RenderContext& render = traversal.render();
    const Query& query = traversal.query;
    const PrimitiveAttributes attributes = traversal.space.attributes_of(primitive);
    const MaterialData& material = render.world.materials[attributes.material];
    if (query.ignores(attributes.object, material.features) || render.stop.stop_requested()) return;
    const bool is_glass = (material.features & feature_transmission) != 0;
    const bool needs_surface =
        (material.features & Query::filtered_features) != 0 && (material.features & feature_pattern) != 0;

    Ray ray = query.rays[rays.i];
    if (!is_glass) ray.t_min = 0;
    Mask mask = mask_of(rays.bits) && ray.t_max > 0.0F;
    for (int count = 0; count <= max_rejections && any(mask); ++count) {
        const Intersection found = intersect_primitive(render, traversal.space, primitive, ray, mask, query.rays.apex);
        if constexpr (Query::is_occlusion) {
            mask = mask && found.t < ray.t_max && found.steps < unconverged;
        } else if (render.view.mode == DisplayMode::steps) {
            query.hits.steps.set(rays.i, query.hits.steps[rays.i] + found.steps);
        }
        mask = mask && found.t > ray.t_min;
        Mask accepted = mask;
        Vec3 colour = attributes.colour;
        if (needs_surface && any(mask)) {
            Ray to_hit = ray;
            to_hit.t_max = found.t;
            const SurfaceInteraction hit = surface_at(render, traversal.space, primitive, to_hit, mask, {false, 0}).hit;
            accepted = mask && is_accepted(traversal.context, hit, attributes.object * (max_rejections + 1) + count);
            colour = hit.colour;
            // A march must also get clear of the surface, or it would end at once.
            ray.t_min =
                found.t + select(found.steps > 0.0F, march_restart_margin * hit.error_bound, 0) + hit_epsilon * found.t;
        }
        if constexpr (Query::is_occlusion) {
            if (is_glass) query.attenuate(rays.i, accepted, material, colour);
        }
        if (!Query::is_occlusion || !is_glass)
            query.record(rays.i, query.rays[rays.i], accepted, found.t, {primitive, attributes.object, found.epsilon});
        mask = mask && !accepted;
    }
}

template <class Query>
KERNEL void intersect_filtered(const Traversal<Query>& traversal, Primitive primitive, PacketMask packets) {
    for_each_vector(packets, [&](int i) { intersect_filtered(traversal, primitive, VectorLanes{i, all_lanes}); });
}

KERNEL_NAMESPACE_END
