#pragma once

#include "render/kernel/shapes/box.hpp"

MINIRT_KERNEL_BEGIN

template <>
struct Geometry<Torus> : Ordinary {
    Geometry<Box> box;
    float ring;
    float tube;

    MINIRT_INLINE Geometry(const Posed& posed, const Eye& eye) : Geometry(posed.axes, posed.as<Torus>(), eye) {}
    MINIRT_INLINE Geometry(const glm::dmat3& axes, const Torus& s, const Eye& eye)
        : box(axes, {s.position, s.axis, s.diameter + s.thickness, s.thickness, s.diameter + s.thickness}, eye),
          ring(float(s.diameter / 2)),
          tube(float(s.thickness / 2)) {
        error = 1e-6F * (ring + tube);
        blur = 2e-5F;
    }

    MINIRT_INLINE Float distance(const Vec3& point) const {
        const Vec3 p = box.own.local(point);
        return abs(length(length(p.x, p.z) - ring, p.y) - tube);
    }

    MINIRT_INLINE Span reach(const Ray& ray) const { return box.span(ray); }

    MINIRT_INLINE Vec3 outwards(const Vec3& point) const {
        const Vec3 p = box.own.local(point);
        return out_of(box.own.axes, p - unit({p.x, 0, p.z}) * ring);
    }

    /// Round the ring and round the tube. The tube is stretched to a whole number of checks, so that they meet.
    Chart chart(const Vec3& point, const Vec3& /*normal*/) const {
        const float girth = std::max(2.0F, 2 * std::round(4 * tube / ring)) * pi * ring / 4;
        const Float angle = atan2(-point.y, length(point.x, point.z) - ring);
        Chart result = round_chart(point, ring, (angle + pi) * (girth / (2 * pi)), girth);
        result.ends = false;
        return result;
    }
};

MINIRT_KERNEL_END
