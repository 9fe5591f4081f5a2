#pragma once

#include "render/kernel/accel/blocks.hpp"

KERNEL_NAMESPACE_BEGIN

/// Culling widens everything by this fraction of the numbers involved, so that rounding never loses a hit.
inline constexpr float culling_epsilon = 4e-6F;

/// A ray, or a box swept along one, made ready for the slab test: it crosses the plane at x on an axis at
/// `x * inverse - to_near` or `- to_far`. Kay and Kajiya, "Ray tracing complex scenes", 1986.
struct SlabRay {
    /// A ray that starts inside a box enters it here. Unlike zero, it stays a normal float if its low bits are changed.
    static constexpr float least_entry = 1e-36F;

    Vec3 inverse;
    Vec3 to_near;
    Vec3 to_far;

    /// `offset` is where the render origin is in the tree's space; `half_size` is that of the swept box.
    KERNEL static SlabRay of(const Vec3& origin, const Vec3& direction, const Vec3& offset,
                             const Vec3& half_size = Vec3(0.0F)) {
        const Vec3 inverse(1.0F / nonzero(direction.x), 1.0F / nonzero(direction.y), 1.0F / nonzero(direction.z));
        const Vec3 padding =
            (half_size + Vec3(culling_epsilon * max_component(abs(origin) + abs(offset)))) * abs(inverse);
        const Vec3 middle = (origin + offset) * inverse;
        return {inverse, middle + padding, middle - padding};
    }

    /// `near` holds the faces of each box that the ray comes to first, and `far` the others.
    KERNEL Interval interval(const Vec3& near, const Vec3& far, Float t_max) const {
        return {max(max_component(near * inverse - to_near), least_entry),
                min(min_component(far * inverse - to_far), t_max) * (1 + culling_epsilon)};
    }

    KERNEL Interval interval(const Boxes& boxes, Float t_max) const {
        const auto facing = [&](const Vec3& a, const Vec3& b) KERNEL_LAMBDA {
            return Vec3(select(inverse.x < 0.0F, b.x, a.x), select(inverse.y < 0.0F, b.y, a.y),
                        select(inverse.z < 0.0F, b.z, a.z));
        };
        return interval(facing(boxes.low, boxes.high), facing(boxes.high, boxes.low), t_max);
    }
};

KERNEL Mask is_hit(const Interval& interval) { return interval.enter <= interval.leave; }

KERNEL_NAMESPACE_END
