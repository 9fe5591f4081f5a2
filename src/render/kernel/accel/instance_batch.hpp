#pragma once

// Scattered rays among many instances, such as a forest's, each come to a different one, and a traversal for each would
// be of a ray or two. So all the rays that have come to instances of one mesh in a model, or of one group, go through
// its tree together, each under its own transform.

#include "render/kernel/accel/instance.hpp"

KERNEL_NAMESPACE_BEGIN

/// Puts one ray into the space of an instance's tree, with the tree's origin as its own.
KERNEL void enter_alone(const Space& outer, const InstanceRecord& instance, const Aggregate& child,
                        const RayStream& rays, std::uint32_t ray, float t_max, TraversalLevel& inner) {
    const dvec3 origin = outer.origin.position - instance.position + dvec3(rays.origin.at(ray));
    const dvec3 direction = instance.to_local * dvec3(rays.direction.at(ray));
    const double scale = glm::length(direction);
    inner.rays.origin.set_at(ray, instance.to_local * origin - child.bvh_origin);
    inner.rays.direction.set_at(ray, direction * (1 / scale));
    inner.rays.t_min.values[ray] = float(rays.t_min.values[ray] * scale);
    inner.rays.t_max.values[ray] = float(std::min(t_max * scale, double{infinity}));
    inner.rays.path_length.values[ray] = float(rays.path_length.values[ray] * scale);
    inner.scale.values[ray] = float(scale);
}

/// Fills the next level's rays, and returns the packets that have any.
template <class Query>
KERNEL PacketMask enter_batch(const Traversal<Query>& outer, const Aggregate& child, const RayList& batch) {
    TraversalLevel& inner = outer.level.next();
    const RayStream& rays = outer.query.rays;
    inner.rays.size = rays.size;
    inner.rays.has_t_min = rays.has_t_min;
    inner.rays.apex = {};
    for (int i = 0; i < rays.size; i += lanes) inner.rays.t_max.set(i, inactive);
    PacketMask packets = 0;
    for (int n = 0; n < batch.size; ++n) {
        const std::uint32_t ray = batch.rays.values[n];
        float t_max = rays.t_max.values[ray];
        if (!Query::is_occlusion) t_max = first_lane(past_ties(t_max, rays.path_length.values[ray]));
        const InstanceRecord& instance = outer.aggregate().instances[Primitive{batch.refs.values[n]}.index()];
        enter_alone(outer.space, instance, child, rays, ray, t_max, inner);
        packets |= 1U << (ray / packet_size);
    }
    return packets;
}

KERNEL void query_batch(const Traversal<ClosestHitQuery>& outer, const Space& space, const RayList& batch,
                        PacketMask packets) {
    TraversalLevel& inner = outer.level.next();
    std::vector<Space>& hit_spaces = outer.context.hit_spaces;
    find_inner_hits(outer.context, inner, space, packets, {.may_be_coherent = false});
    const InstanceRecord* latest = nullptr;  // That of the last of `hit_spaces`.
    for (int n = 0; n < batch.size; ++n) {
        const std::uint32_t ray = batch.rays.values[n];
        if (inner.hits.primitive.values[ray] == 0) continue;
        const InstanceRecord& instance = outer.aggregate().instances[Primitive{batch.refs.values[n]}.index()];
        if (std::exchange(latest, &instance) != &instance)
            hit_spaces.push_back(outer.space.child(outer.render().world, instance));
        const Candidate candidate{Primitive::of(Primitive::instance_tag, hit_spaces.size() - 1),
                                  instance.attributes.object, hit_epsilon};
        const auto [i, bit] = VectorLanes::of_ray(ray);
        const float t = inner.rays.t_max.values[ray] / inner.scale.values[ray];
        const std::uint32_t object = instance.is_of_group() ? inner.hits.object.values[ray] : candidate.object;
        const Mask wins = outer.query.record(i, outer.query.rays[i], mask_of(bit), t, candidate, object);
        outer.query.hits.inner_primitive.set(i, wins, inner.hits.primitive.values[ray]);
    }
}

KERNEL void query_batch(const Traversal<OcclusionQuery>& outer, const Space& space, const RayList& /*batch*/,
                        PacketMask packets) {
    query_instance(outer, space, no_object, packets, {.may_be_coherent = false});
}

/// The size of an instance that may be in a batch, and otherwise infinity. A batch has no one transform, which cuts
/// from outside and instances within would need.
KERNEL float batchable_size(const RenderContext& render, const Space& outer, const InstanceRecord& instance) {
    if (outer.aggregate->is_model) return outer.is_filtered ? infinity : instance.stretch;
    const Aggregate& child = render.world.models.aggregates[instance.aggregate];
    const bool is_simple = instance.is_of_group() && child.instances.empty() && !outer.is_filtered && !render.marches();
    return is_simple ? instance.stretch * child.bvh.bounds().longest_side() : infinity;
}

template <class Query>
[[gnu::noinline, gnu::flatten]] void intersect_instance_batches(const Traversal<Query>& outer, RayList& list) {
    // Rounding in a tree's own space is too coarse for a ray that has come less than this fraction of its size.
    constexpr float least_path_length = 0.25F;
    constexpr std::uint32_t unbatched = ~0U;
    constexpr std::uint32_t taken = ~1U;
    const std::vector<InstanceRecord>& instances = outer.aggregate().instances;
    const RayList all = list;
    IntColumn children;
    for (int n = 0; n < all.size; ++n) {
        children.values[n] = unbatched;
        const Primitive primitive{all.refs.values[n]};
        if (!primitive.is_instance()) continue;
        const InstanceRecord& instance = instances[primitive.index()];
        const float path_length = outer.query.rays.path_length.values[all.rays.values[n]];
        if (path_length > least_path_length * batchable_size(outer.render(), outer.space, instance))
            children.values[n] = instance.aggregate;
    }
    list.size = 0;
    RayList batch;
    for (int first = 0; first < all.size; ++first) {
        const std::uint32_t child = children.values[first];
        if (child == taken) continue;
        batch.size = 0;
        Mask has_others(false);
        for (int n = first; n < all.size; n += lanes) {
            const Mask same = first_lanes(all.size - n) && children[n] == child;
            has_others = has_others || (same && all.refs[n] != all.refs.values[first]);
            batch.add(same, all.rays[n], all.refs[n]);
            children.set(n, same, taken);
        }
        if (child == unbatched || !any(has_others)) {
            for (int n = 0; n < batch.size; n += lanes)
                list.add(first_lanes(batch.size - n), batch.rays[n], batch.refs[n]);
            continue;
        }
        const std::uint32_t index = Primitive{all.refs.values[first]}.index();
        Space space = outer.space.unplaced_child(outer.render().world, instances[index]);
        space.origin = RenderOrigin(space.aggregate->bvh_origin, outer.space.origin.pixel_angle);
        query_batch(outer, space, batch, enter_batch(outer, *space.aggregate, batch));
    }
}

KERNEL_NAMESPACE_END
