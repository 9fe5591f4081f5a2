#ifndef MINIRT_RENDER_KERNEL_CORE_INTERVAL_HPP
#define MINIRT_RENDER_KERNEL_CORE_INTERVAL_HPP

#include "render/kernel/core/ray.hpp"

KERNEL_NAMESPACE_BEGIN

/// The stretch of a ray that lies inside something. It is empty if it leaves before it enters.
struct Interval {
    Float enter;
    Float leave;
};

KERNEL Interval make_interval(Float enter, Float leave) {
    const Interval interval = {enter, leave};
    return interval;
}

KERNEL Interval overlap(Interval a, Interval b) { return make_interval(max(a.enter, b.enter), min(a.leave, b.leave)); }

/// The equation (t - middle)² = discriminant.
struct Quadratic {
    Float middle;
    Float discriminant;
};

/// Where there are no roots, the interval lies far behind the ray.
KERNEL Interval between_roots(Quadratic quadratic) {
    const Float half_length = safe_sqrt(quadratic.discriminant);
    const Float middle = select(quadratic.discriminant < 0.0F, no_hit, quadratic.middle);
    return make_interval(middle - half_length, middle + half_length);
}

/// Whether some t from `low` to `high` is between the roots. A shadow ray needs no more, and so no square root.
KERNEL Mask reaches_between_roots(Quadratic quadratic, Float low, Float high) {
    return square(clamp(quadratic.middle, low, high) - quadratic.middle) < quadratic.discriminant;
}

/// Whether every t from 0 to `high` is between the roots.
KERNEL Mask stays_between_roots(Quadratic quadratic, Float high) {
    return square(max(quadratic.middle, high - quadratic.middle)) < quadratic.discriminant;
}

KERNEL Mask has_root_before(Quadratic quadratic, Float t_max) {
    return reaches_between_roots(quadratic, 0.0F, t_max) && !stays_between_roots(quadratic, t_max);
}

/// The first end that is past `t_min`, or else `leave`.
KERNEL Float first_end_past(Interval interval, Float t_min) {
    return select(interval.enter > t_min, interval.enter, interval.leave);
}

/// The same, for an interval that may be empty.
KERNEL Float first_hit(Interval interval, Float t_min) {
    return select(interval.enter <= interval.leave, first_end_past(interval, t_min), no_hit);
}

KERNEL_NAMESPACE_END

#endif
