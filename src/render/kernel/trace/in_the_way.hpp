#pragma once

#include "render/frame.hpp"
#include "render/kernel/shapes/dispatch.hpp"
#include "render/kernel/trace/boxes.hpp"

// Quick looks for a leaf in the way. Where there is none, no ray need be traced.

MINIRT_KERNEL_BEGIN

/// The lanes of a beam that might meet a leaf.
MINIRT_STAGE Bits might_meet(const Frame& frame, Primitive leaf, const Beam& beam) {
    return with_shape(leaf.kind(), [&]<class S>() {
        if constexpr (requires { &Geometry<S>::might_meet; }) {
            return bits_of(geometry_of<S>(frame.world, leaf, frame.eye).might_meet(beam));
        } else {
            return all_lanes;
        }
    });
}

/// For a sweep, and a beam around it, that are the same in every lane.
MINIRT_STAGE bool meets_a_leaf(const Frame& frame, Link from, const Sweep& sweep, const Beam& beam, float limit) {
    const Node& node = frame.world.solids.tree.nodes()[from];
    const Bits slots = test_sixteen([&](int i) { return sweep.meets(BoxReader().children(node, i), limit); });
    for (const int slot : EachBit{slots & used_slots(node)}) {
        const Link link = node.links[slot];
        if (is_leaf(link) ? might_meet(frame, {link}, beam) != 0 : meets_a_leaf(frame, link, sweep, beam, limit))
            return true;
    }
    return false;
}

/// The box around the boxes of all lanes.
struct Extent {
    glm::vec3 low{};
    glm::vec3 high{};

    Extent() = default;
    MINIRT_INLINE explicit Extent(const Boxes& boxes) : low(lowest(boxes.low)), high(highest(boxes.high)) {}
};

/// Whether anything in the tree might shade some point of a box, which is swept towards the light.
MINIRT_INLINE bool might_be_shaded(const Frame& frame, const FrameLight& light, const Extent& box) {
    const auto& [low, high] = box;
    if (light.soft && light.is_sun) return !frame.world.solids.tree.empty();
    const glm::vec3 middle = (low + high) * 0.5F;
    const glm::vec3 half = glm::max((high - low) * 0.5F, light.reach) * (1 + culling_margin);
    const glm::vec3 way = light.is_sun ? light.place : light.place - middle;
    const Float margin = 4 * culling_margin * (length(Vec3(middle)) + frame.tree_reach);
    const Beam beam{middle, unit(way), length(Vec3(half)) + margin, 0, way};
    return meets_a_leaf(frame, 0, Sweep::of(middle, way, frame.eye_in_tree, half), beam, light.is_sun ? far_away : 1);
}

MINIRT_KERNEL_END
