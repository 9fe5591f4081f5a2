#pragma once

#include "render/kernel/shapes/flat.hpp"

MINIRT_KERNEL_BEGIN

template <>
struct Geometry<Plane> : Flat {
    MINIRT_INLINE Geometry(const Posed& posed, const Eye& eye) : Flat(posed.as<Plane>().position, posed.axes[1], eye) {}

    /// A ray that is parallel to within rounding misses, so that a horizon through the pixels' centres is straight.
    MINIRT_INLINE Float hit(const Ray& ray) const {
        return select(abs(dot(ray.direction, up)) > 2e-7F, crossing(ray), missed);
    }

    MINIRT_INLINE Float distance(const Vec3& point) const { return abs(below(point)); }

    /// A ray that leads away from the plane has nothing to find.
    MINIRT_INLINE Span reach(const Ray& ray) const {
        return {0, select(below(ray.origin) * dot(ray.direction, up) > 0.0F, far_away, spent)};
    }

    static Chart chart(const Vec3& point, const Vec3& /*normal*/) { return {-point.x, -point.z, 1, 1, 1}; }
};

MINIRT_KERNEL_END
