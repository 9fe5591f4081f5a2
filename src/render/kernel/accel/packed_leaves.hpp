#pragma once

// Tests single rays against leaves of spheres or triangles, a whole leaf at a time.

#include "render/kernel/accel/filter.hpp"

KERNEL_NAMESPACE_BEGIN

/// What one vector of a leaf gives one ray.
struct LeafDistances {
    Float t;
    Mask is_inexact;  ///< Float32 is too coarse for these, so `t` means nothing.
};

struct PackedSpheres {
    using Reader = SphereReader;
    static constexpr int id_row = sphere_row::id;
    static const Blocks& blocks_of(const Aggregate& aggregate) { return aggregate.sphere_blocks; }

    /// A centre is rounded in the tree's space. That is too coarse for a sphere that is much nearer to the camera than
    /// to the tree's origin, and for one that the camera is beside.
    KERNEL static LeafDistances intersect_all(BlockRows block, const vec3& offset, const Ray& ray) {
        const Vec3 centre = block.vec3_row(sphere_row::centre) - offset;
        const Float radius = block.row(sphere_row::radius);
        return {first_end_past(between_roots(sphere_quadratic(centre, radius, ray)), ray.t_min),
                dot(centre, centre) < max(sphere_nearness * radius * radius, glm::dot(offset, offset) / 16)};
    }
};

struct PackedTriangles {
    using Reader = TriangleReader;
    static constexpr int id_row = triangle_row::id;
    static const Blocks& blocks_of(const Aggregate& aggregate) { return aggregate.triangles; }

    KERNEL static LeafDistances intersect_all(BlockRows block, const vec3& offset, const Ray& ray) {
        return {intersect(triangles_in(block, offset), ray), Mask(false)};
    }
};

/// The few rays of a list that hit something in their leaf.
struct LeafHits {
    struct Entry {
        std::uint32_t ray;
        Primitive leaf;
        Bits slots;  ///< Of the leaf's block.
        Bits inexact;
    };

    std::array<Entry, stream_size + 1> entries;
    alignas(64) std::array<std::array<float, bvh_width>, stream_size + 1> distances;  ///< Infinite for a miss.
    int size = 0;
};

template <class Packed, class Query>
KERNEL void find_leaf_hits(const Traversal<Query>& traversal, const RayList& list, LeafHits& found) {
    const typename Packed::Reader reader(Packed::blocks_of(traversal.aggregate()));
    const RayStream& rays = traversal.query.rays;
    const vec3 offset = traversal.space.bvh_offset;
    const bool has_t_min = !Query::is_occlusion && rays.has_t_min;
    int size = 0;
    for (int n = 0, count = list.size; n < count; ++n) {
        const Primitive leaf{list.refs.values[n]};
        Ray ray = rays.broadcast(list.rays.values[n]);
        const Float t_min = ray.t_min;
        const Float t_max =
            Query::is_occlusion ? ray.t_max : ray.t_max + 2 * hit_epsilon * (ray.path_length + ray.t_max);
        Bits slots = 0;
        Bits inexact = 0;
        for (int lane = 0; lane < bvh_width; lane += lanes) {
            const BlockRows block = reader.block(leaf.index()).from_lane(lane);
            ray.t_min = 0;
            if (has_t_min)
                ray.t_min = select(signed_less(traversal.space.features_of(block.words(Packed::id_row)), 0U), t_min, 0);
            const LeafDistances result = Packed::intersect_all(block, offset, ray);
            store(&found.distances[size][lane], result.t);
            slots |= bits_of(result.t > ray.t_min && result.t < t_max) << lane;
            inexact |= bits_of(result.is_inexact) << lane;
        }
        slots = (slots | inexact) & slots_of(leaf);
        found.entries[size] = {list.rays.values[n], leaf, slots, inexact & slots};
        size += slots != 0 ? 1 : 0;
    }
    found.size = size;
}

/// Records a ray's nearest hit in a leaf, if that needs no tie to be broken.
KERNEL bool record_nearest(const ClosestHitQuery& query, const LeafHits::Entry& entry, const float* distances,
                           BlockRows ids) {
    const auto masked = [&](int i)
                            KERNEL_LAMBDA { return select(mask_of(entry.slots >> i), load(distances + i), infinity); };
    Float nearest = masked(0);
    for (int i = lanes; i < bvh_width; i += lanes) nearest = min(nearest, masked(i));
    nearest = broadcast_min(nearest);
    const Float tie_below = nearest + 2 * hit_epsilon * (nearest + query.rays.path_length.values[entry.ray]);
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
    const Bits lamps =
        test_each<bvh_width>([&](int i) { return (ids.from_lane(i).words(0) & ~traversal_features) == query.lamp; });
    if ((entry.slots & ~lamps) != 0) query.rays.t_max.values[entry.ray] = inactive;
    return true;
}

/// Tests each ray of a list against its leaf, whose kind is `PackedSpheres` or `PackedTriangles`.
template <class Packed, class Query>
KERNEL_NOINLINE void intersect_packed(const Traversal<Query>& traversal, const RayList& list) {
    LeafHits found;
    find_leaf_hits<Packed>(traversal, list, found);
    const typename Packed::Reader reader(Packed::blocks_of(traversal.aggregate()));
    const Query query = traversal.query;
    const bool may_filter = (traversal.space.features & Query::filtered_features) != 0;
    for (int n = 0, count = found.size; n < count; ++n) {
        const LeafHits::Entry& entry = found.entries[n];
        const BlockRows ids = reader.block(entry.leaf.index()).from_lane(std::size_t{Packed::id_row} * bvh_width);
        Bits special = entry.inexact;
        if (may_filter) {
            special |=
                entry.slots & test_each<bvh_width>([&](int i) {
                    return (traversal.space.features_of(ids.from_lane(i).words(0)) & Query::filtered_features) != 0U;
                });
        }
        if (special == 0 && record_nearest(query, entry, found.distances[n].data(), ids)) [[likely]]
            continue;
        for (const int lane : EachBit{entry.slots})
            intersect_filtered(traversal, primitive_in(entry.leaf, lane), VectorLanes::of_ray(entry.ray));
    }
}

KERNEL_NAMESPACE_END
