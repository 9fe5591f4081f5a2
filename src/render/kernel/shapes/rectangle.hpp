#pragma once

#include "render/kernel/shapes/flat.hpp"

MINIRT_KERNEL_BEGIN

template <>
struct Geometry<Rectangle> : Flat {
    Pose own;
    glm::vec2 size;
    Slab across_width;
    Slab across_height;

    MINIRT_INLINE Geometry(const Posed& posed, const Eye& eye) : Geometry(posed.axes, posed.as<Rectangle>(), eye) {}
    MINIRT_INLINE Geometry(const glm::dmat3& axes, const Rectangle& shape, const Eye& eye)
        : Flat(shape.position, axes[1], eye),
          own(axes, shape.position, eye),
          size(shape.width, shape.height),
          across_width(own.place.x, shape.width / 2, eye),
          across_height(own.place.z, shape.height / 2, eye) {}

    MINIRT_INLINE Float hit(const Ray& ray) const {
        const Float distance = crossing(ray);
        const Vec3 point = into(own.axes, ray.at(distance));
        // Walls that share an edge must leave no crack between them.
        const Float slack = edge_slack * (ray.travelled + distance);
        return select(max(across_width.beyond(point.x), across_height.beyond(point.z)) <= slack, distance, missed);
    }

    MINIRT_INLINE Float distance(const Vec3& point) const {
        const Vec3 p = into(own.axes, point);
        return length(Vec3(max(across_width.beyond(p.x), 0), below(point), max(across_height.beyond(p.z), 0)));
    }

    MINIRT_INLINE Span reach(const Ray& ray) const { return span_around(own.centre, glm::length(size) / 2, ray); }

    Chart chart(const Vec3& point, const Vec3& /*normal*/) const {
        return flat_chart(point, size.x, size.y, size.x / 8);
    }
};

template <>
struct Geometry<Square> : Geometry<Rectangle> {
    MINIRT_INLINE Geometry(const Posed& posed, const Eye& eye)
        : Geometry<Rectangle>(posed.axes, widened(posed.as<Square>()), eye) {}

    static Rectangle widened(const Square& s) { return {s.position, s.axis, s.side, s.side}; }
};

MINIRT_KERNEL_END
