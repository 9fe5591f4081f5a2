#pragma once

#include "render/kernel/accel/dispatch.hpp"
#include "render/kernel/accel/slab_ray.hpp"

KERNEL_NAMESPACE_BEGIN

/// A box that moves along `way`, from 0 up to `t_max` times it.
struct SweptBox {
    vec3 centre;
    vec3 half_size;
    vec3 way;
    float t_max;
};

/// Looks for any leaf that a swept box overlaps, in one aggregate.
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
        if (!inner.aggregate->planes.empty()) return true;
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

KERNEL_NAMESPACE_END
