#pragma once

#include "render/kernel/shapes/round.hpp"

MINIRT_KERNEL_BEGIN

/// An endless tube, cut by a slab.
template <>
struct Geometry<Cylinder> : Ordinary {
    glm::vec3 axis;
    Slab slab;
    Round tube;

    MINIRT_INLINE Geometry(const Posed& posed, const Eye& eye)
        : Geometry(posed.as<Cylinder>(), posed.as<Cylinder>().position - eye.position, posed.axes[1], eye) {}
    MINIRT_INLINE Geometry(const Cylinder& shape, const dvec3& centre, const dvec3& up, const Eye& eye)
        : Ordinary{.thin = !shape.caps},
          axis(up),
          slab(glm::dot(centre, up), shape.height / 2, eye),
          tube(centre - up * glm::dot(centre, up), shape.diameter / 2, eye) {}

    MINIRT_INLINE Float hit(const Ray& ray) const {
        const Span ends = slab.span(dot(ray.origin, axis), dot(ray.direction, axis));
        const Span side = tube.span_of_any(across(ray.origin, axis), across(ray.direction, axis));
        if (!thin) [[likely]]
            return (side & ends).first_ahead();
        const Float distance = side.first_ahead(max(ends.enter, 0));
        return select(distance <= ends.leave, distance, far_away);
    }

    /// By the distance between the beam's line and the axis.
    MINIRT_INLINE Mask might_meet(const Beam& beam) const {
        const float extent = tube.radius + height() / 2;
        const Vec3 between = cross(beam.direction, axis);
        const Float reach = tube.radius + 1e-5F * extent + beam.radius_near(centre(), extent);
        return square(dot(centre() - beam.origin, between)) <= square(reach) * (dot(between, between) + 1e-5F);
    }

    MINIRT_INLINE Float distance(const Vec3& point) const {
        const Float aside = tube.beyond(across(point, axis));
        return corner_distance(thin ? abs(aside) : aside, slab.beyond(dot(point, axis)));
    }

    MINIRT_INLINE Span reach(const Ray& ray) const {
        return span_around(centre(), std::hypot(tube.radius, height() / 2), ray);
    }

    MINIRT_INLINE Vec3 normal(const Vec3& point) const {
        const Float along = dot(point, axis);
        const Vec3 flattened = across(point, axis);
        const Vec3 outwards = unit(flattened - tube.centre);
        if (thin) return outwards;
        return select(abs(slab.beyond(along)) < abs(tube.beyond(flattened)), Vec3(axis) * slab.side(along), outwards);
    }

    Chart chart(const Vec3& point, const Vec3& normal) const {
        return select(abs(normal.y) < 0.5F, round_chart(point, tube.radius, height() / 2 - point.y, height()),
                      cap_chart(point, normal, tube.radius));
    }

    glm::vec3 centre() const { return tube.centre + axis * ((slab.low + slab.high) / 2); }
    float height() const { return slab.high - slab.low; }
};

MINIRT_KERNEL_END
