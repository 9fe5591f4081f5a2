#pragma once

#include "render/kernel/trace/shafts.hpp"

MINIRT_KERNEL_BEGIN

/// Walks a tree with a bundle, near children first, and gives each leaf the rays that might meet it, each ray once.
///
/// `leaves.meet(link, selection)` tests them, brings their limits nearer, and says whether it changed any.
/// `leaves.prefetch(link)` warns it of a leaf to come. Blocks that are too wide for a subtree go on ray by ray.
template <class Leaves>
class Traversal {
  public:
    /// `eye` is where the eye is in the tree's space.
    Traversal(const Bvh& tree, const glm::vec3& eye, const Bundle& rays, Leaves& leaves)
        : nodes_(tree.nodes()), eye_(eye), rays_(rays), leaves_(leaves) {}

    void walk(Shafts& shafts, Bits blocks) {
        blocks_ = blocks;
        walk(nodes_[0], shafts, blocks);
    }

    void walk_singly(Selection selection) {
        for (const int block : EachBit{selection.blocks}) {
            for (const int ray : EachBit{selection.rays}) walk_singly(nodes_[0], block * block_size + ray);
        }
    }

  private:
    MINIRT_STAGE void walk(const Node& node, Shafts& shafts, Bits blocks) {
        const Bits slots = shafts.meets(node);
        for (const int slot : EachBit{slots}) prefetch(node.links[slot]);
        for_each_slot(node, slots, shafts.heading, [&](int slot) {
            const Link link = node.links[slot];
            if (!is_leaf(link) && shortened_) {
                shafts.shorten(rays_, blocks_);
                shortened_ = false;
            }
            const Bits near = blocks & shafts.meets(node, slot);
            if (near == 0) return true;
            if (is_leaf(link)) {
                shortened_ |= leaves_.meet(link, Selection{near});
                return true;
            }
            const Bits wide = near & shafts.too_wide_for(node, slot);
            if (wide != near) walk(nodes_[link], shafts, near & ~wide);
            for (const int block : EachBit{wide}) hand_over(node, slot, block);
            return true;
        });
    }

    MINIRT_STAGE void hand_over(const Node& node, int slot, int block) {
        const int first = block * block_size;
        const Bits rays = test_sixteen([&](int i) {
            const Ray ray = rays_[first + i];
            return Sweep(ray.origin, ray.direction, eye_).meets(child(node, slot), ray.limit);
        });
        for (const int ray : EachBit{rays}) walk_singly(nodes_[node.links[slot]], first + ray);
    }

    void walk_singly(const Node& node, int ray) {
        const glm::vec3 direction = rays_.direction.one(ray);
        walk_singly(node, ray, Sweep(rays_.origin.one(ray), direction, eye_), Heading::of(direction));
    }

    MINIRT_STAGE void walk_singly(const Node& node, int ray, const Sweep& sweep, Heading heading) {
        const float& limit = rays_.limit.values[ray];
        for_each_slot(node, sweep.meets(node, limit), heading, [&](int slot) {
            const Link link = node.links[slot];
            if (is_leaf(link)) {
                shortened_ |= leaves_.meet(link, Selection{1U << (ray / block_size), 1U << (ray % block_size)});
            } else {
                walk_singly(nodes_[link], ray, sweep, heading);
            }
            return limit > 0;
        });
    }

    MINIRT_INLINE void prefetch(Link link) const {
        if (is_leaf(link)) leaves_.prefetch(link);
    }

    const Node* nodes_;
    glm::vec3 eye_;
    const Bundle& rays_;
    Leaves& leaves_;
    Bits blocks_ = 0;
    bool shortened_ = false;
};

/// Whether the box of any leaf lies in the way of a sweep.
MINIRT_STAGE bool meets_a_leaf(const Node* nodes, const Node& node, const Sweep& sweep, float limit) {
    const Bits slots = sweep.meets(node, limit);
    if ((slots & ~test_sixteen([&](int i) { return (load(&node.links[i]) & leaf_bit) == 0U; })) != 0) return true;
    for (const int slot : EachBit{slots}) {
        if (meets_a_leaf(nodes, nodes[node.links[slot]], sweep, limit)) return true;
    }
    return false;
}

MINIRT_KERNEL_END
