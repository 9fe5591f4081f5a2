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

MINIRT_INLINE Boxes grown(const Boxes& box, Mask mask, const Vec3& point) {
    return {select(mask, min(box.low, point), box.low), select(mask, max(box.high, point), box.high)};
}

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

    MINIRT_INLINE Vec3 turn_back(const Vec3& v) const {
        const Float z = sign * v.z;
        if (depth == 0) return {z, v.x, v.y};
        return depth == 1 ? Vec3(v.y, z, v.x) : Vec3(v.x, v.y, z);
    }

    /// The same vector with z as the depth along the heading.
    MINIRT_INLINE glm::vec3 turn(const glm::vec3& v) const { return {v[x], v[y], sign * v[depth]}; }
    MINIRT_INLINE Vec3 turn(const Vectors& v, int i) const {
        return {v.axis[x][i], v.axis[y][i], sign * v.axis[depth][i]};
    }
};

/// Where a node keeps the faces of its children's boxes, in a heading's order. In depth, `low` is the nearer face.
class BoxReader {
  public:
    explicit BoxReader(Heading h = {})
        : x_(h.x), y_(h.y), near_(h.depth + (h.sign > 0 ? 0 : 3)), far_(h.depth + (h.sign > 0 ? 3 : 0)) {}

    /// The children from `slot` on, one to a lane.
    MINIRT_INLINE Boxes children(const Node& node, int slot) const {
        const auto at = [&](std::size_t face) { return load(&node.faces[face][slot]); };
        return {{at(x_), at(y_), at(near_)}, {at(x_ + 3), at(y_ + 3), at(far_)}};
    }

    /// One child, in every lane.
    MINIRT_INLINE Boxes child(const Node& node, std::size_t slot) const {
        const auto at = [&](std::size_t face) { return node.faces[face][slot]; };
        return {{at(x_), at(y_), at(near_)}, {at(x_ + 3), at(y_ + 3), at(far_)}};
    }

  private:
    std::size_t x_;
    std::size_t y_;
    std::size_t near_;
    std::size_t far_;
};

MINIRT_INLINE Bits used_slots(const Node& node) { return (1U << node.count) - 1; }

/// `leaf_bit` is the sign, and an unused slot's link is zero.
MINIRT_INLINE Mask are_leaves(Int links) { return links < 0U; }
MINIRT_INLINE Mask are_nodes(Int links) { return Int(0U) < links; }

/// A ray, or a box swept along one, made ready for the slab test.
struct Sweep {
    Vec3 to_low;
    Vec3 to_high;
    Vec3 inverse;

    /// `eye` is where the eye is in the tree's space; `half` is half the size of the swept box.
    MINIRT_INLINE static Sweep of(const Vec3& origin, const Vec3& direction, const Vec3& eye,
                                  const Vec3& half = Vec3(0.0F)) {
        const Vec3 reach = half + Vec3(culling_margin * largest(abs(origin) + abs(eye)));
        const Vec3 inverse(1.0F / nonzero(direction.x), 1.0F / nonzero(direction.y), 1.0F / nonzero(direction.z));
        return {(origin + eye + reach) * inverse, (origin + eye - reach) * inverse, inverse};
    }

    MINIRT_INLINE Mask meets(const Boxes& boxes, Float limit) const {
        const Vec3 a = boxes.low * inverse - to_low;
        const Vec3 b = boxes.high * inverse - to_high;
        return max(largest(min(a, b)), 0) <= min(smallest(max(a, b)), limit) * (1 + culling_margin);
    }
};

MINIRT_KERNEL_END
