#pragma once

#include "render/kernel/shapes/round.hpp"

MINIRT_KERNEL_BEGIN

/// An endless tube, cut by a slab.
template <>
struct Geometry<Cylinder> : Ordinary {
    Pose own;
    Slab slab;
    Round tube;

    MINIRT_INLINE Geometry(const Posed& posed, const Eye& eye) : Geometry(posed.axes, posed.as<Cylinder>(), eye) {}
    MINIRT_INLINE Geometry(const glm::dmat3& axes, const Cylinder& shape, const Eye& eye)
        : Ordinary{.thin = !shape.caps},
          own(axes, shape.position, eye),
          slab(own.place.y, shape.height / 2, eye),
          tube({own.place.x, 0, own.place.z}, shape.diameter / 2, eye) {}

    MINIRT_INLINE Float hit(const Ray& ray) const {
        const Vec3 origin = ray.origin_in(own.axes);
        const Vec3 direction = into(own.axes, ray.direction);
        const Span ends = slab.span(origin.y, direction.y);
        const Span side = tube.tube_span(origin, direction);
        if (!thin) [[likely]]
            return (side & ends).first_ahead();
        const Float distance = side.first_ahead(max(ends.enter, 0));
        return select(distance <= ends.leave, distance, missed);
    }

    MINIRT_INLINE Mask might_meet(const Beam& beam) const {
        return beam.passes_rod(own.centre, own.axes[1], tube.radius, height());
    }

    MINIRT_INLINE Float distance(const Vec3& point) const {
        const Vec3 p = into(own.axes, point);
        const Float aside = tube.beyond({p.x, 0, p.z});
        return corner_distance(thin ? abs(aside) : aside, slab.beyond(p.y));
    }

    MINIRT_INLINE Span reach(const Ray& ray) const {
        return span_around(own.centre, std::hypot(tube.radius, height() / 2), ray);
    }

    MINIRT_INLINE Vec3 outwards(const Vec3& point) const {
        const Vec3 p = into(own.axes, point);
        const Vec3 aside = Vec3(own.axes[0]) * (p.x - tube.centre.x) + Vec3(own.axes[2]) * (p.z - tube.centre.z);
        if (thin) return aside;
        const Mask on_cap = abs(slab.beyond(p.y)) < abs(tube.beyond({p.x, 0, p.z}));
        return select(on_cap, Vec3(own.axes[1]) * slab.side(p.y), aside);
    }

    Chart chart(const Vec3& point, const Vec3& normal) const {
        return select(abs(normal.y) < 0.5F, round_chart(point, tube.radius, height() / 2 - point.y, height()),
                      cap_chart(point, normal, tube.radius));
    }

    float height() const { return slab.high - slab.low; }
};

MINIRT_KERNEL_END
