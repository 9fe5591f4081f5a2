#pragma once

#include "render/kernel/accel/cuts.hpp"
#include "render/kernel/accel/surface.hpp"
#include "render/kernel/accel/traversal_context.hpp"

KERNEL_NAMESPACE_BEGIN

inline constexpr int max_rejections = 8;

/// Over a pixel's samples, a texel is solid as often as its alpha says: where it reaches this threshold. Each object or
/// face has its own, and others again after some `rejections` of it, so that the surfaces along one ray are
/// independent.
template <class Query>
KERNEL float alpha_threshold(const Traversal<Query>& traversal, std::uint32_t id, int rejections) {
    const std::uint32_t instance = traversal.space.file_materials != nullptr ? traversal.space.id : 0;
    const std::uint32_t layer = id * (max_rejections + 1) + rejections + instance * 0x9E3779B9U;
    return traversal.render().sampler.stratum(traversal.context.sample_index, layer);
}

/// The rays of a path tracer's stream are not all of one sample, so each draws from where it hit, and its alpha becomes
/// 0 or 1.
KERNEL Float sampled_alpha(const RenderContext& render, const SurfaceInteraction& hit) {
    return render.traces_paths() ? random_alpha(hit) : hit.alpha;
}

/// Whether glass has an inside, and is not only a sheet.
KERNEL bool is_solid_glass(const Space& space, const PrimitiveAttributes& face, bool is_thin) {
    if (space.file_materials == nullptr) return !is_thin || is_cut_face(space, face);
    return space.file_materials[face.material - space.first_material].glass != glass_sheet;
}

/// Tints shadow rays that have hit glass at `hit`. Returns whether they may cross more of the same primitive.
KERNEL bool tint_shadow_rays(const Traversal<OcclusionQuery>& traversal, int i, Mask mask,
                             const PrimitiveAttributes& face, const Surface& surface, Float transmission) {
    const Space& space = traversal.space;
    const OcclusionQuery& query = traversal.query;
    const Ray ray = query.rays[i];
    const bool is_solid = query.glass != GlassShadow::opaque && is_solid_glass(space, face, surface.is_thin);
    const Mask leaves = dot(surface.hit.normal, ray.direction) * outward_sign(space, face) > 0.0F;
    Mask is_half(false);
    if (is_solid && space.is_filtered && any(mask)) {
        // The faces of a solid that is cut are of several shapes. The one that a ray enters by and the one that it
        // leaves by share the tint, unless the ray starts or ends inside.
        const Mask has_end = mask && (leaves || ray.t_max < 1e18F);
        const Vec3 end = point_at(ray, select(has_end && !leaves, ray.t_max, 0.0F));
        is_half = !is_in_cut_solid(traversal.render(), space, end, has_end);
    } else if (is_solid && space.file_materials != nullptr) {
        mask = mask && leaves;  // A model may hold many solids, and each tints once.
    }
    query.attenuate(i, mask, transmission, surface.hit.colour, is_half);
    return is_solid && space.is_filtered;
}

/// Tests some lanes against one primitive that is not an instance. This is the general way, for any shape, material and
/// mode. The loops in the other files are faster, and call it for whatever they leave out.
template <class Query>
KERNEL_NOINLINE void intersect_filtered(const Traversal<Query>& traversal, Primitive primitive, VectorLanes rays) {
    constexpr float march_restart_margin = 8;
    const RenderContext& render = traversal.render();
    const Query& query = traversal.query;
    const Space& space = traversal.space;
    const PrimitiveAttributes attributes = space.attributes_of(primitive);
    const MaterialData& material = render.world.materials[attributes.material];
    if (query.ignores(space, attributes) || is_ignored(render, space, attributes) || render.stop.stop_requested())
        return;
    const bool is_glass = (material.features & feature_transmission) != 0;
    const bool needs_surface =
        space.is_filtered || ((material.features & Query::filtered_features) != 0 &&
                              ((material.features & feature_pattern) != 0 || space.file_materials != nullptr));

    Ray ray = query.rays[rays.i];
    if (!is_glass) ray.t_min = 0;
    Mask mask = mask_of(rays.bits) && ray.t_max > 0.0F;
    for (int count = 0; count <= max_rejections && any(mask); ++count) {
        const Intersection found = intersect_primitive(render, space, primitive, ray, mask, query.rays.apex);
        if constexpr (Query::is_occlusion) {
            mask = mask && found.t < ray.t_max && found.steps < unconverged;
        } else if (render.view.mode == DisplayMode::steps) {
            query.hits.steps.set(rays.i, query.hits.steps[rays.i] + found.steps);
        }
        mask = mask && found.t > ray.t_min;
        if (space.is_filtered) mask = mask && found.t * (1.0F - found.epsilon) < past_ties(ray.t_max, ray.path_length);
        Mask accepted = mask;
        bool goes_on = false;
        if (needs_surface && any(mask)) {
            Ray to_hit = ray;
            to_hit.t_max = found.t;
            MappedValues values = unmapped_values();
            const Surface surface = surface_at(render, space, primitive, to_hit, mask, {false, 0, &values});
            const SurfaceInteraction& hit = surface.hit;
            // A rejected hit lets the ray go on, as if the surface were not there.
            if (!all(hit.alpha >= 1.0F))
                accepted = mask && sampled_alpha(render, hit) >= alpha_threshold(traversal, attributes.object, count);
            const bool is_sheet = surface.is_thin && primitive.tag() != shape_index<Plane>;
            if (space.is_filtered)
                accepted = is_kept(render, space, attributes.role, is_sheet, neighbourhood_of(hit, to_hit), accepted);
            if constexpr (Query::is_occlusion)
                goes_on = is_glass && tint_shadow_rays(traversal, rays.i, accepted, attributes, surface,
                                                       glass_fraction(material, values));
            // A march must also get clear of the surface, or it would end at once.
            ray.t_min =
                found.t + select(found.steps > 0.0F, march_restart_margin * hit.error_bound, 0) + hit_epsilon * found.t;
            if (space.is_filtered) ray.t_min += neighbourhood_of(hit, to_hit).offset;
        } else if constexpr (Query::is_occlusion) {
            if (is_glass) query.attenuate(rays.i, accepted, glass_fraction(material), attributes.colour);
        }
        if (!Query::is_occlusion || !is_glass)
            query.record(rays.i, query.rays[rays.i], accepted, found.t, {primitive, attributes.object, found.epsilon});
        mask = mask && (Mask(goes_on) || !accepted) && Mask(!primitive.is_triangles());
    }
}

template <class Query>
KERNEL void intersect_filtered(const Traversal<Query>& traversal, Primitive primitive, PacketMask packets) {
    for_each_vector(packets, [&](int i) { intersect_filtered(traversal, primitive, VectorLanes{i, all_lanes}); });
}

KERNEL_NAMESPACE_END
