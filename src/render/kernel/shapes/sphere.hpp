#pragma once

#include "render/kernel/shapes/round.hpp"

MINIRT_KERNEL_BEGIN

template <>
struct Geometry<Sphere> : Ordinary {
    Round round;

    MINIRT_INLINE Geometry(const Ball& record, const Eye& eye)
        : round(record.centre - eye.position, record.radius, eye) {}

    MINIRT_INLINE Float hit(const Ray& ray) const { return round.span(ray.origin, ray.direction).first_past(0); }
    MINIRT_INLINE Mask might_meet(const Beam& beam) const {
        const Vec3 aside = across(round.centre - beam.origin, beam.direction);
        return dot(aside, aside) <= square(1.0001F * round.radius + beam.radius_near(round.centre, round.radius));
    }

    MINIRT_INLINE Float distance(const Vec3& point) const { return abs(round.beyond(point)); }
    MINIRT_INLINE Span reach(const Ray& ray) const { return span_around(round.centre, round.radius, ray); }
    MINIRT_INLINE Vec3 outwards(const Vec3& point) const { return point - round.centre; }

    Chart chart(const Vec3& point, const Vec3& /*normal*/) const { return globe_chart(point, round.radius); }
};

MINIRT_KERNEL_END
