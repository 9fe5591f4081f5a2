#pragma once

#include "render/kernel/shapes/shape.hpp"

MINIRT_KERNEL_BEGIN

inline constexpr int most_steps = 400;

/// Added to the count of a march that ran out of steps.
inline constexpr float unconverged = 1e9F;

struct Marched {
    Float distance;
    Float steps;

    MINIRT_INLINE Marched() : distance(missed), steps(0) {}

    /// A ray that has used every step is creeping along a surface, so that is taken as its hit.
    MINIRT_INLINE void give_up(Mask going, Float along) {
        distance = select(going, along, distance);
        steps = select(going, unconverged, steps);
    }
};

/// Sphere tracing: a ray can always go as far as the nearest surface is, in whatever direction that lies.
/// Hart, "Sphere tracing", 1996.
template <class Field>
inline Marched march(const Field& field, const Ray& ray, Mask wanted) {
    const Span reach = field.reach(ray);
    const Float end = min(reach.leave, ray.limit * (1 + 4 * field.blur));
    Float along = max(reach.enter, 0);
    Float last = far_away;
    Mask going = wanted & (along <= end);
    Marched result;
    for (int count = 0; count < most_steps && any(going); ++count) {
        const Float gap = field.distance(ray.at(along));
        const Mask arrived = going & (gap < field.blur * (ray.travelled + along) + 0.25F * field.error);
        // The gap has been shrinking by a steady share, so the steps still to come have a known sum.
        const Float remainder = field.is_exact ? gap * (last / max(last - gap, 0.02F * last)) : Float(0.0F);
        result.distance = select(arrived, along + remainder, result.distance);
        result.steps = select(going, result.steps + 1.0F, result.steps);
        going = going & ~arrived & (along + gap <= end);
        along = select(going, along + gap, along);
        last = gap;
    }
    result.give_up(going, along);
    return result;
}

MINIRT_KERNEL_END
