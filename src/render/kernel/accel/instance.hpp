#pragma once

// Leads rays into an instance, through its aggregate, and back.

#include "render/kernel/accel/traverse.hpp"

KERNEL_NAMESPACE_BEGIN

/// Fills the next level's rays, and returns the packets that have any.
template <class Query>
KERNEL PacketMask enter_instance(const Traversal<Query>& outer, const mat3& to_local, const RayMask& selected,
                                 TraversalLevel& inner) {
    const RayStream& rays = outer.query.rays;
    inner.rays.size = rays.size;
    inner.rays.has_t_min = rays.has_t_min;
    inner.rays.apex = {rays.apex.kind, to_local * rays.apex.point};
    PacketMask active = 0;
    const mat3 map = to_local;
    with_rays_of(outer.query, [&](const auto& ray_at) KERNEL_LAMBDA {
        for_each_vector(selected.occupied_packets(), [&](int i) KERNEL_LAMBDA {
            Ray ray = ray_at(i);
            const Mask enters = selected[i] && ray.t_max > 0.0F;
            // The search goes a little past the closest hit so far, in case of a tie.
            if (!Query::is_occlusion) ray.t_max = past_ties(ray.t_max, ray.path_length);
            ray.t_max = select(enters, ray.t_max, inactive);
            const TransformedRay local(map, ray);
            inner.rays.set(i, local.ray);
            inner.scale.set(i, local.scale);
            active |= packet_if_any(enters, i);
        });
    });
    return active;
}

template <class Query>
KERNEL void traverse_instance(const Traversal<Query>& traversal, PacketMask packets, Coherence coherence) {
    traverse(traversal, packets, coherence);
    for (const Primitive plane : traversal.aggregate().planes) intersect_unbounded_slowly(traversal, plane, packets);
}

/// Traverses an instance for its closest hits, in the next level's rays.
KERNEL void find_inner_hits(TraversalContext& context, TraversalLevel& inner, const Space& space, PacketMask packets,
                            Coherence coherence) {
    for_each_vector(packets, [&](int i) {
        inner.hits.primitive.set(i, 0U);
        inner.hits.object.set(i, 0U);
    });
    traverse_instance(Traversal<ClosestHitQuery>{context, inner, space, {inner.rays, inner.hits}}, packets, coherence);
}

KERNEL void query_instance(const Traversal<ClosestHitQuery>& outer, const Space& space, std::uint32_t object,
                           PacketMask packets, Coherence coherence) {
    TraversalLevel& inner = outer.level.next();
    std::vector<Space>& hit_spaces = outer.context.hit_spaces;
    const bool counts_steps = outer.render().view.mode == DisplayMode::steps;
    if (counts_steps) inner.hits.steps = outer.query.hits.steps;
    find_inner_hits(outer.context, inner, space, packets, coherence);
    if (counts_steps) outer.query.hits.steps = inner.hits.steps;
    const ClosestHitQuery query = outer.query;
    const Candidate candidate{Primitive::of(Primitive::instance_tag, hit_spaces.size()), object, hit_epsilon};
    const bool has_instances = !space.aggregate->instances.empty();
    Mask any_won(false);
    for_each_vector(packets, [&](int i) {
        const Int primitive = inner.hits.primitive[i];
        const Mask wins = query.record(i, query.rays[i], primitive != 0U, inner.rays.t_max[i] / inner.scale[i],
                                       candidate, space.aggregate->is_group ? inner.hits.object[i] : Int(object));
        query.hits.inner_primitive.set(i, wins, primitive);
        any_won = any_won || wins;
        if (!has_instances) return;
        // A hit in a deeper instance already names its own space.
        const Mask is_deeper = wins && has_tag(primitive, Primitive::instance_tag);
        query.hits.primitive.set(i, is_deeper, primitive);
        query.hits.inner_primitive.set(i, is_deeper, inner.hits.inner_primitive[i]);
    });
    if (any(any_won)) hit_spaces.push_back(space);
}

/// A mesh that its line makes of glass tints a shadow ray once, where the ray first crosses it, as any other shape
/// does.
KERNEL_NOINLINE void tint_by_first_face(const Traversal<OcclusionQuery>& outer, const Space& space, PacketMask packets,
                                        Coherence coherence) {
    TraversalLevel& inner = outer.level.next();
    const RenderContext& render = outer.render();
    find_inner_hits(outer.context, inner, space, packets, coherence);
    for_each_vector(packets, [&](int i) {
        const Mask crosses = inner.hits.primitive[i] != 0U;
        if (!any(crosses)) return;
        MappedValues values = unmapped_values();
        const Surface surface =
            triangle_surface(render, space, inner.hits.primitive[i], inner.rays[i], crosses, {false, 0, &values});
        for_each_distinct(surface.material, crosses, [&](std::uint32_t material, Mask same) {
            outer.query.attenuate(i, same, glass_fraction(render.world.materials[material], values),
                                  surface.hit.colour);
        });
    });
}

KERNEL void query_instance(const Traversal<OcclusionQuery>& outer, const Space& space, std::uint32_t /*object*/,
                           PacketMask packets, Coherence coherence) {
    TraversalLevel& inner = outer.level.next();
    if (space.aggregate->mesh != nullptr && (space.common_features & feature_transmission) != 0 && !space.is_filtered)
        return tint_by_first_face(outer, space, packets, coherence);
    RayMask was_active;
    for_each_vector(packets, [&](int i) { was_active.add(i, bits_of(inner.rays.is_active(i))); });
    const OcclusionQuery query{inner.rays, outer.query.throughput,
                               space.aggregate->is_group ? outer.query.ignored : UnshadowingObjects{},
                               outer.query.glass};
    traverse_instance(Traversal<OcclusionQuery>{outer.context, inner, space, query}, packets, coherence);
    for_each_vector(packets,
                    [&](int i) { outer.query.rays.t_max.set(i, was_active[i] && !inner.rays.is_active(i), inactive); });
}

/// Rays are measured from the render origin in every space, so a group that is only moved can take them as they are.
KERNEL_NOINLINE void query_unturned(const Traversal<ClosestHitQuery>& outer, const Space& space, PacketMask packets,
                                    Coherence coherence) {
    TraversalLevel& inner = outer.level.next();
    Hits& hits = outer.query.hits;
    IntColumn& before = inner.hits.primitive;
    for_each_vector(packets, [&](int i) {
        before.set(i, hits.primitive[i]);
        hits.primitive.set(i, 0U);
    });
    traverse_instance(Traversal<ClosestHitQuery>{outer.context, inner, space, outer.query}, packets, coherence);
    const Primitive own = Primitive::of(Primitive::instance_tag, outer.context.hit_spaces.size());
    Mask any_won(false);
    for_each_vector(packets, [&](int i) {
        const Int primitive = hits.primitive[i];
        const Mask wins = primitive != 0U && !has_tag(primitive, Primitive::instance_tag);
        hits.inner_primitive.set(i, wins, primitive);
        hits.primitive.set(i, select(wins, own.ref, select(primitive != 0U, primitive, before[i])));
        any_won = any_won || wins;
    });
    if (any(any_won)) outer.context.hit_spaces.push_back(space);
}

KERNEL void query_unturned(const Traversal<OcclusionQuery>& outer, const Space& space, PacketMask packets,
                           Coherence coherence) {
    traverse_instance(Traversal<OcclusionQuery>{outer.context, outer.level.next(), space, outer.query}, packets,
                      coherence);
}

template <class Query>
[[gnu::noinline]] void intersect_instance(const Traversal<Query>& outer, Primitive instance, const RayMask& selected,
                                          Coherence coherence) {
    const InstanceRecord& record = outer.aggregate().instances[instance.index()];
    if (outer.query.ignores(outer.space, record.attributes) ||
        is_ignored(outer.render(), outer.space, record.attributes))
        return;
    const mat3 to_local(record.to_local);
    const bool is_unturned = record.is_of_group() && to_local == mat3(1) &&
                             selected.packets == RayMask::of(selected.occupied_packets()).packets;
    const PacketMask packets =
        is_unturned ? selected.occupied_packets() : enter_instance(outer, to_local, selected, outer.level.next());
    if (packets == 0) return;
    CameraHint camera{};
    if (coherence.camera != nullptr) {
        const auto& [grid, entries, stream_bit] = *coherence.camera;
        camera = {grid.transformed(to_local), entries != nullptr ? entries->inside(instance) : nullptr, stream_bit};
        coherence.camera = &camera;
    }
    const Space space = outer.space.child(outer.render().world, record);
    if (is_unturned) return query_unturned(outer, space, packets, coherence);
    query_instance(outer, space, record.attributes.object, packets, coherence);
}

KERNEL_NAMESPACE_END
