#pragma once

// Tests single rays against leaves of spheres or triangles, a whole leaf at a time.

#include "render/kernel/accel/cutouts.hpp"
#include "render/kernel/accel/packed_kinds.hpp"

KERNEL_NAMESPACE_BEGIN

/// What each ray of a list found in its leaf.
struct LeafHits {
    struct Entry {
        std::uint32_t ray;
        Primitive leaf;
        Bits slots;  ///< Of the leaf's block: those that were hit, or are inexact.
    };

    IntColumn slots;
    IntColumn inexact;
    alignas(64) std::array<std::array<float, bvh_width>, stream_size> distances;
};

template <class Kind, class Query>
KERNEL void find_leaf_hits(const Traversal<Query>& traversal, const RayList& list, LeafHits& found) {
    const typename Kind::Reader reader(Kind::blocks_of(traversal.aggregate()));
    const RayStream& rays = traversal.query.rays;
    const vec3 offset = traversal.space.bvh_offset;
    const Apex apex = rays.apex;
    const Bits marched = std::is_same_v<Kind, SphereKind> && traversal.render().marches() ? ~Bits{0} : 0;
    const bool has_t_min = !Query::is_occlusion && rays.has_t_min;
    for (int n = 0, count = list.size; n < count; ++n) {
        const Primitive leaf{list.refs.values[n]};
        Ray ray = rays.broadcast(list.rays.values[n]);
        const Float t_min = ray.t_min;
        const Float t_max = Query::is_occlusion ? ray.t_max : past_ties(ray.t_max, ray.path_length);
        Bits slots = 0;
        Bits inexact = marched;
        for (int lane = 0; lane < bvh_width; lane += lanes) {
            const BlockRows block = reader.block(leaf.index()).from_lane(lane);
            ray.t_min = 0;
            if (has_t_min)
                ray.t_min = select(
                    (traversal.space.features_of(block.words(Kind::id_row)) & feature_transmission) != 0U, t_min, 0);
            const LeafDistances result = Kind::intersect_leaf(block, offset, apex, ray);
            store(&found.distances[n][lane], result.t);
            slots |= bits_of(result.t > ray.t_min && result.t < t_max) << lane;
            inexact |= bits_of(result.is_inexact) << lane;
        }
        found.slots.values[n] = slots;
        found.inexact.values[n] = inexact;
    }
}

/// Records a ray's nearest hit in a leaf, if that needs no tie to be broken.
KERNEL bool record_nearest(const ClosestHitQuery& query, const LeafHits::Entry& entry, const float* distances,
                           BlockRows ids) {
    const auto masked = [&](int i)
                            KERNEL_LAMBDA { return select(mask_of(entry.slots >> i), load(distances + i), infinity); };
    Float nearest = masked(0);
    for (int i = lanes; i < bvh_width; i += lanes) nearest = min(nearest, masked(i));
    nearest = broadcast_min(nearest);
    const Float tie_below = past_ties(nearest, query.rays.path_length.values[entry.ray]);
    const Bits tied = test_each<bvh_width>([&](int i) { return masked(i) <= tie_below; });
    float& t_max = query.rays.t_max.values[entry.ray];
    if (!std::has_single_bit(tied) || first_lane(tie_below) >= t_max) [[unlikely]]
        return false;
    t_max = first_lane(nearest);
    query.hits.primitive.values[entry.ray] = primitive_in(entry.leaf, lowest_bit(tied)).ref;
    query.hits.object.values[entry.ray] = ids.from_lane(lowest_bit(tied)).word(0) & ~traversal_features;
    return true;
}

KERNEL bool record_nearest(const OcclusionQuery& query, const LeafHits::Entry& entry, const float* /*distances*/,
                           BlockRows ids) {
    const Bits lamps = test_each<bvh_width>(
        [&](int i) { return (ids.from_lane(i).words(0) & ~traversal_features) == query.ignored.lamp; });
    if ((entry.slots & ~lamps) == 0) return !query.ignored.may_be_copied;
    query.rays.t_max.values[entry.ray] = inactive;
    return true;
}

/// Lists a ray's hits in a leaf of triangles that need only their alpha looked at. Returns the other slots.
template <class Query>
KERNEL Bits list_cutouts(const Traversal<Query>& traversal, const LeafHits::Entry& entry, const float* distances,
                         BlockRows ids) {
    return entry.slots & ~test_each<bvh_width>([&](int i) {
               const Mask listed = mask_of(entry.slots >> i) && needs_only_alpha(traversal, ids.from_lane(i).words(0));
               add_cutouts(traversal, listed, entry.ray, lane_numbers() + primitive_in(entry.leaf, i).ref,
                           load(distances + i));
               return listed;
           });
}

/// Tests each ray of a list against its leaf.
template <class Kind, class Query>
KERNEL_NOINLINE void intersect_packed(const Traversal<Query>& traversal, const RayList& list) {
    LeafHits found;
    find_leaf_hits<Kind>(traversal, list, found);
    const typename Kind::Reader reader(Kind::blocks_of(traversal.aggregate()));
    const Query query = traversal.query;
    const bool may_filter = (traversal.space.features & Query::filtered_features) != 0;
    const bool has_cutouts = !std::is_same_v<Kind, SphereKind> && (traversal.space.features & feature_cutout) != 0;
    IntColumn with_hits;
    int count = 0;
    for (int n = 0; n < list.size; n += lanes) {
        const Int slots = (found.slots[n] | found.inexact[n]) & slots_of(list.refs[n]);
        found.slots.set(n, slots);
        const Compressor compress(first_lanes(list.size - n) && slots != 0U);
        with_hits.set(count, compress(lane_numbers() + static_cast<std::uint32_t>(n)));
        count += compress.count();
    }
    for (const std::uint32_t n : std::span(with_hits.values).first(count)) {
        const LeafHits::Entry entry{list.rays.values[n], {list.refs.values[n]}, found.slots.values[n]};
        const BlockRows ids = reader.block(entry.leaf.index()).from_lane(std::size_t{Kind::id_row} * bvh_width);
        Bits special = entry.slots & found.inexact.values[n];
        if (may_filter) {
            special |=
                entry.slots & test_each<bvh_width>([&](int i) {
                    return (traversal.space.features_of(ids.from_lane(i).words(0)) & Query::filtered_features) != 0U;
                });
        }
        if (special == 0 && record_nearest(query, entry, found.distances[n].data(), ids)) [[likely]]
            continue;
        for (const int lane :
             EachBit{has_cutouts ? list_cutouts(traversal, entry, found.distances[n].data(), ids) : entry.slots})
            intersect_filtered(traversal, primitive_in(entry.leaf, lane), VectorLanes::of_ray(entry.ray));
    }
    if (has_cutouts) resolve_cutouts(traversal);
}

KERNEL_NAMESPACE_END
