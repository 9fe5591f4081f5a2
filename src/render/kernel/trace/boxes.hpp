#pragma once

#include <glm/common.hpp>

#include "render/bvh/bvh.hpp"
#include "render/kernel/trace/bundle.hpp"

MINIRT_KERNEL_BEGIN

/// Culling widens everything by this share of the numbers involved, so that rounding never loses a hit.
inline constexpr float culling_margin = 4e-6F;

/// An axis-aligned box in each lane.
struct Boxes {
    Vec3 low;
    Vec3 high;
};

/// The order in which to take x, y and z. The last is the axis along which rays mostly travel.
struct Heading {
    int x = 0;
    int y = 1;
    int depth = 2;
    float sign = 1;

    static Heading of(const glm::vec3& direction) {
        const glm::vec3 size = glm::abs(direction);
        if (size.x > size.y && size.x > size.z) return {1, 2, 0, std::copysign(1.0F, direction.x)};
        if (size.y > size.z) return {2, 0, 1, std::copysign(1.0F, direction.y)};
        return {0, 1, 2, std::copysign(1.0F, direction.z)};
    }

    /// The same vector with z as the depth along the heading.
    MINIRT_INLINE glm::vec3 turn(const glm::vec3& v) const { return {v[x], v[y], sign * v[depth]}; }
    MINIRT_INLINE Vec3 turn(const Vectors& v, int i) const {
        return {v.axis[x][i], v.axis[y][i], sign * v.axis[depth][i]};
    }
};

/// The children of a node from `slot` on, one to a lane.
MINIRT_INLINE Boxes children(const Node& node, int slot, Heading h = {}) {
    return {{load(&node.low[h.x][slot]), load(&node.low[h.y][slot]), load(&node.low[h.depth][slot])},
            {load(&node.high[h.x][slot]), load(&node.high[h.y][slot]), load(&node.high[h.depth][slot])}};
}

/// One child, in every lane.
MINIRT_INLINE Boxes child(const Node& node, int slot, Heading h = {}) {
    return {{node.low[h.x][slot], node.low[h.y][slot], node.low[h.depth][slot]},
            {node.high[h.x][slot], node.high[h.y][slot], node.high[h.depth][slot]}};
}

MINIRT_INLINE Bits used_slots(const Node& node) { return (1U << node.count) - 1; }

/// Calls `visit(slot)` for each slot of a set, nearest first.
template <class Visit>
MINIRT_INLINE void for_each_slot(const Node& node, Bits slots, Heading heading, const Visit& visit) {
    const Node::Each<std::uint8_t>& order = node.order[heading.depth];
    Bits ranks = test_sixteen([&](int i) { return ((Int(slots) >> load(&order[i])) & 1U) == 1U; });
    while (ranks != 0) {
        const int rank = heading.sign > 0 ? __builtin_ctz(ranks) : 31 - __builtin_clz(ranks);
        ranks ^= 1U << rank;
        if (!visit(order[rank])) return;
    }
}

/// A ray, or a box swept along one, made ready for the slab test.
struct Sweep {
    Vec3 behind_low;
    Vec3 behind_high;
    Vec3 inverse;

    /// `eye` is where the eye is in the tree's space; `half` is half the size of the swept box.
    MINIRT_INLINE Sweep(const Vec3& origin, const Vec3& direction, const Vec3& eye, const Vec3& half = Vec3(0.0F)) {
        const Vec3 reach = half + Vec3(culling_margin * largest(abs(origin) + abs(eye)));
        behind_low = origin + eye + reach;
        behind_high = origin + eye - reach;
        inverse = {1.0F / nonzero(direction.x), 1.0F / nonzero(direction.y), 1.0F / nonzero(direction.z)};
    }

    MINIRT_INLINE Mask meets(const Boxes& boxes, Float limit) const {
        const Vec3 a = (boxes.low - behind_low) * inverse;
        const Vec3 b = (boxes.high - behind_high) * inverse;
        return max(largest(min(a, b)), 0) <= min(smallest(max(a, b)), limit) * (1 + culling_margin);
    }

    /// For a sweep that is the same in every lane: the children that it meets.
    MINIRT_INLINE Bits meets(const Node& node, float limit) const {
        return used_slots(node) & test_sixteen([&](int slot) { return meets(children(node, slot), limit); });
    }
};

MINIRT_KERNEL_END
