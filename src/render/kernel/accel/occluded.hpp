#pragma once

// `occluded` makes inactive each shadow ray that something opaque blocks, and tints the light of those that cross
// glass.

#include "render/kernel/accel/closest_hit.hpp"

KERNEL_NAMESPACE_BEGIN

struct ShadowScope {
    std::span<const Primitive> planes;
    bool includes_tree = true;
    UnshadowingObjects ignored;

    /// Whether the caller can regroup packets whose points lie far apart, as at the edge of a nearer object.
    bool may_defer = false;
};

/// Returns the packets that it deferred. Those have been tested against the planes, but not against the tree.
KERNEL_NOINLINE PacketMask occluded(TraversalContext& context, RayStream& rays, Vec3Column& light, PacketMask packets,
                                    const ShadowScope& scope) {
    // A packet whose girth is more than this many typical primitives makes a poor frustum.
    constexpr float scattered_ratio = 6;
    const Traversal<OcclusionQuery> traversal{context, context.top, context.root, {rays, light, scope.ignored}};
    for (const Primitive plane : scope.planes) intersect_unbounded(traversal, plane);
    if (!scope.includes_tree) return 0;
    const Bvh& bvh = context.root.aggregate->bvh;
    PacketMask deferred = 0;
    traverse(traversal, packets, {}, [&](const PacketFrusta& frusta, PacketMask coherent) {
        if (!scope.may_defer || bvh.node_count() == 1) return coherent;
        deferred = coherent & frusta.start_wider_than(scattered_ratio * bvh.primitive_size());
        // The few that would be left are not worth a walk of their own.
        if (2 * std::popcount(deferred) > std::popcount(coherent)) deferred = coherent;
        return coherent & ~deferred;
    });
    return deferred;
}

/// A box that moves along `way`, from 0 up to `t_max` times it.
struct SweptBox {
    vec3 centre;
    vec3 half_size;
    vec3 way;
    float t_max;
};

/// Looks for any leaf in the way of a swept box, in one aggregate.
class SweptBoxSearch {
  public:
    KERNEL SweptBoxSearch(const World& world, const Space& space, const SweptBox& box)
        : world_(world),
          space_(space),
          box_(box),
          ray_(SlabRay::of(box.centre, box.way, space.bvh_offset, box.half_size)) {
        const Float margin =
            4 * culling_epsilon *
            (length(Vec3(box.centre)) + space.aggregate->bvh.bounds().max_distance_from(space.bvh_offset));
        cone_ = {box.centre, safe_normalize(box.way), length(Vec3(box.half_size)) + margin, 0, Vec3(0.0F)};
    }

    KERNEL_NOINLINE bool finds_leaf(NodeRef from) const {
        const BlockRows node = NodeReader(space_.aggregate->bvh.nodes()).block(from);
        const Bits hit = test_each<bvh_width>(
            [&](int i) { return is_hit(ray_.interval(child_boxes(node.from_lane(i)), box_.t_max)); });
        for (const int slot : EachBit{hit}) {
            const NodeRef child = node.from_lane(slot).word(node_row::child);
            if (is_leaf(child) ? may_hit({child}) : finds_leaf(child)) return true;
        }
        return false;
    }

  private:
    KERNEL_NOINLINE bool may_hit(Primitive leaf) const {
        if (!leaf.is_instance()) return may_intersect(space_, leaf, cone_, 1) != 0;
        const InstanceRecord& record = space_.aggregate->instances[leaf.index()];
        const Space inner = space_.child(world_, record);
        const mat3 map(record.to_local);
        const vec3 half_size = mat3(glm::abs(map[0]), glm::abs(map[1]), glm::abs(map[2])) * box_.half_size;
        return SweptBoxSearch(world_, inner, {map * box_.centre, half_size, map * box_.way, box_.t_max})
            .finds_leaf(inner.aggregate->bvh.root());
    }

    const World& world_;
    const Space& space_;
    SweptBox box_;
    SlabRay ray_;
    BoundingCone cone_;
};

/// Whether anything in the tree might come between a light and some point of the boxes. If not, no ray need be traced.
KERNEL bool may_be_occluded(const TraversalContext& context, const LightData& light, const vec3& low,
                            const vec3& high) {
    const Bvh& bvh = context.root.aggregate->bvh;
    if (light.is_sun && light.radius > 0) return !bvh.empty();
    const vec3 centre = (low + high) * 0.5F;
    const vec3 half_size = glm::max((high - low) * 0.5F, light.radius) * (1 + culling_epsilon);
    const SweptBox box{centre, half_size, light.is_sun ? light.position : light.position - centre,
                       light.is_sun ? infinity : 1};
    return SweptBoxSearch(context.render->world, context.root, box).finds_leaf(bvh.root());
}

KERNEL_NAMESPACE_END
