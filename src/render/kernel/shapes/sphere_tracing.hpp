#ifndef MINIRT_RENDER_KERNEL_SHAPES_SPHERE_TRACING_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_SPHERE_TRACING_HPP

// Sphere tracing: a ray can always go as far as the nearest surface is, in whatever direction that lies. A caller
// alternates `signed_distance` and `march_step` until no ray is marching. Hart, "Sphere tracing", 1996.

#include "render/kernel/shapes/shape.hpp"

KERNEL_NAMESPACE_BEGIN

const int max_march_steps = 400;

/// The count of a march that ran out of steps.
const float unconverged = 1e9F;

/// When a march has arrived.
struct MarchTolerance {
    float relative;  ///< As a fraction of the path's length.
    float absolute;
    bool is_exact;  ///< The distance is smooth and true near the surface, not only an estimate.
};

struct MarchResult {
    Float t;
    Float steps;
};

struct March {
    Mask is_marching;
    Float t;
    Float t_end;
    Float last_gap;
    MarchResult result;
};

KERNEL March begin_march(Ray ray, Mask mask, Interval bounds, MarchTolerance tolerance) {
    const Float t = max(bounds.enter, ray.t_min);
    const Float t_end = min(bounds.leave, ray.t_max * (1.0F + 4.0F * tolerance.relative));
    const March march = {mask && t <= t_end, t, t_end, infinity, {no_hit, 0.0F}};
    return march;
}

/// `gap` is the distance from `point_at(ray, march.t)` to the surface.
KERNEL March march_step(March march, Ray ray, Float gap, MarchTolerance tolerance) {
    const Mask arrived =
        march.is_marching && gap < tolerance.relative * (ray.path_length + march.t) + 0.25F * tolerance.absolute;
    // The gap has been shrinking by a steady ratio, so the steps still to come have a known sum.
    Float remainder = 0.0F;
    if (tolerance.is_exact) remainder = gap * (march.last_gap / max(march.last_gap - gap, 0.02F * march.last_gap));
    march.result.t = select(arrived, march.t + remainder, march.result.t);
    march.result.steps = select(march.is_marching, march.result.steps + 1.0F, march.result.steps);
    // Stepping first keeps the tests off the chain of work that the next step waits for.
    march.t = select(march.is_marching, march.t + gap, march.t);
    march.is_marching = march.is_marching && !arrived && march.t <= march.t_end;
    march.last_gap = gap;
    return march;
}

/// A ray that has used every step is creeping along a surface, so where it is counts as its hit.
KERNEL MarchResult end_march(MarchResult result, Mask is_marching, Float t) {
    const MarchResult ended = {select(is_marching, t, result.t), select(is_marching, unconverged, result.steps)};
    return ended;
}

KERNEL_NAMESPACE_END

#endif
