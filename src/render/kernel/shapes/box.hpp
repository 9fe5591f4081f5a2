#pragma once

#include "render/kernel/shapes/round.hpp"

MINIRT_KERNEL_BEGIN

/// The overlap of three slabs.
template <>
struct Geometry<Box> : Ordinary {
    Pose own;
    glm::vec3 size;
    Slab x;
    Slab y;
    Slab z;

    MINIRT_INLINE Geometry(const Posed& posed, const Eye& eye) : Geometry(posed.axes, posed.as<Box>(), eye) {}
    MINIRT_INLINE Geometry(const glm::dmat3& axes, const Box& shape, const Eye& eye)
        : own(axes, shape.position, eye),
          size(shape.width, shape.height, shape.depth),
          x(own.place.x, shape.width / 2, eye),
          y(own.place.y, shape.height / 2, eye),
          z(own.place.z, shape.depth / 2, eye) {}

    MINIRT_INLINE Span span(const Ray& ray) const {
        const Vec3 o = ray.origin_in(own.axes);
        const Vec3 d = into(own.axes, ray.direction);
        return x.span(o.x, d.x) & y.span(o.y, d.y) & z.span(o.z, d.z);
    }

    MINIRT_INLINE Float hit(const Ray& ray) const { return span(ray).first_ahead(); }

    MINIRT_INLINE Float distance(const Vec3& point) const {
        const Vec3 outside = beyond(into(own.axes, point));
        return length(max(outside, Vec3(0.0F))) - min(largest(outside), 0);
    }

    MINIRT_INLINE Span reach(const Ray& ray) const { return span_around(own.centre, glm::length(size) / 2, ray); }

    MINIRT_INLINE Vec3 outwards(const Vec3& point) const {
        const Vec3 p = into(own.axes, point);
        const Vec3 outside = beyond(p);
        const Mask on_y = outside.y >= largest(outside);
        const Mask on_x = ~on_y & (outside.x >= outside.z);
        return out_of(own.axes, {select(on_x, x.side(p.x), 0), select(on_y, y.side(p.y), 0),
                                 select(on_x | on_y, 0, z.side(p.z))});
    }

    /// Each face holds the image once, upright on the four sides.
    Chart chart(const Vec3& p, const Vec3& normal) const {
        const float check = (size.x + size.z) / 4;
        return select(abs(normal.y) > 0.5F, flat_chart({p.x * normal.y, 0, p.z}, size.x, size.z, check),
                      select(abs(normal.x) > 0.5F, flat_chart({p.z * normal.x, 0, p.y}, size.z, size.y, check),
                             flat_chart({-p.x * normal.z, 0, p.y}, size.x, size.y, check)));
    }

  private:
    MINIRT_INLINE Vec3 beyond(const Vec3& p) const { return {x.beyond(p.x), y.beyond(p.y), z.beyond(p.z)}; }
};

template <>
struct Geometry<Cube> : Geometry<Box> {
    MINIRT_INLINE Geometry(const Posed& posed, const Eye& eye)
        : Geometry<Box>(posed.axes, widened(posed.as<Cube>()), eye) {}

    static Box widened(const Cube& s) { return {s.position, s.axis, s.side, s.side, s.side}; }
};

MINIRT_KERNEL_END
