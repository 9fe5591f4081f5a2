#pragma once

#include "render/frame.hpp"
#include "render/kernel/trace/shafts.hpp"

// Quick looks through a tree that stop at the first leaf's box. Where there is none, no ray needs to be traced.

MINIRT_KERNEL_BEGIN

MINIRT_STAGE Bits blocks_that_meet_a_leaf(const Node* nodes, const Node& node, const Shafts& shafts, Bits blocks) {
    Bits met = 0;
    for (const int slot : EachBit{shafts.meets(node)}) {
        const Bits near = blocks & ~met & shafts.meets(BoxReader(shafts.heading).child(node, slot));
        const Link link = node.links[slot];
        met |= is_leaf(link) || near == 0 ? near : blocks_that_meet_a_leaf(nodes, nodes[link], shafts, near);
        if (met == blocks) break;
    }
    return met;
}

/// For a sweep that is the same in every lane.
MINIRT_STAGE bool meets_a_leaf(const Node* nodes, const Node& node, const Sweep& sweep, float limit) {
    const Bits slots =
        used_slots(node) & test_sixteen([&](int i) { return sweep.meets(BoxReader().children(node, i), limit); });
    if ((slots & test_sixteen([&](int i) { return are_leaves(load(&node.links[i])); })) != 0) return true;
    for (const int slot : EachBit{slots}) {
        if (meets_a_leaf(nodes, nodes[node.links[slot]], sweep, limit)) return true;
    }
    return false;
}

/// Whether anything in the tree might shade some point of a box, which is swept towards the light.
MINIRT_INLINE bool might_be_shaded(const Frame& frame, const FrameLight& light, const glm::vec3& low,
                                   const glm::vec3& high) {
    const Bvh& tree = frame.world.solids.tree;
    if (light.soft && light.is_sun) return !tree.empty();
    const glm::vec3 middle = (low + high) * 0.5F;
    const glm::vec3 half = glm::max((high - low) * 0.5F, light.reach) * (1 + culling_margin);
    const Sweep sweep = Sweep::of(middle, light.is_sun ? light.place : light.place - middle, frame.eye_in_tree, half);
    return meets_a_leaf(tree.nodes(), tree.nodes()[0], sweep, light.is_sun ? far_away : 1);
}

MINIRT_KERNEL_END
