#pragma once

#include "render/kernel/shapes/round.hpp"

MINIRT_KERNEL_BEGIN

/// In its own axes the apex is the origin, and the base is at y = height.
template <>
struct Geometry<Cone> : Ordinary {
    Pose own;
    float radius;
    float height;
    float slant;
    Slab slab;
    Round tube;

    MINIRT_INLINE Geometry(const Posed& posed, const Eye& eye) : Geometry(posed.axes, posed.as<Cone>(), eye) {}
    MINIRT_INLINE Geometry(const glm::dmat3& axes, const Cone& shape, const Eye& eye)
        : own(axes, shape.position, eye),
          radius(float(shape.diameter / 2)),
          height(float(shape.height)),
          slant(std::sqrt(radius * radius + height * height)),
          slab(own.place.y + shape.height / 2, shape.height / 2, eye),
          tube({own.place.x, 0, own.place.z}, 0.51 * shape.diameter, eye) {
        error = 2e-6F * radius * height / slant;
    }

    /// The quadratic is solved from where the ray enters the cylinder around the cone, where its terms are small.
    MINIRT_INLINE Float hit(const Ray& ray) const {
        const Vec3 origin = ray.origin_in(own.axes);
        const Vec3 d = into(own.axes, ray.direction);
        const Span around = slab.span(origin.y, d.y) & tube.tube_span(origin, d);
        const Float start = clamp(around.enter, 0, 1e16F);
        const Span inside = span_within_side(origin + d * start - own.place, d);
        return (around & Span{start + inside.enter, start + inside.leave}).first_ahead(0.25F * error);
    }

    MINIRT_INLINE Mask might_meet(const Beam& beam) const {
        return beam.passes_rod(middle(), own.axes[1], radius, height);
    }

    MINIRT_INLINE Float distance(const Vec3& point) const {
        const Vec3 p = own.local(point);
        const Float aside = length(p.x, p.z);
        const Float share = clamp((aside * radius + p.y * height) * (1 / (slant * slant)), 0, 1);
        return min(length(aside - share * radius, p.y - share * height), length(max(aside - radius, 0), p.y - height));
    }

    MINIRT_INLINE Span reach(const Ray& ray) const {
        return span_around(middle(), std::hypot(radius, height / 2), ray);
    }

    MINIRT_INLINE Vec3 outwards(const Vec3& point) const {
        const Vec3 p = own.local(point);
        const Vec3 aside = unit({p.x, 0, p.z}) * (height / slant);
        const Vec3 side(aside.x, -radius / slant, aside.z);
        return select(abs(p.y - height) < abs(dot(p, side)), own.axes[1], out_of(own.axes, side));
    }

    Chart chart(const Vec3& point, const Vec3& normal) const {
        return select(normal.y < 0.5F, round_chart({point.x, 0, -point.z}, radius, point.y * (slant / height), slant),
                      cap_chart(point, normal, radius));
    }

  private:
    glm::vec3 middle() const { return own.centre + own.axes[1] * (height / 2); }

    /// A ray that is steeper than the side meets both halves of the double cone; this keeps the half at y > 0.
    MINIRT_INLINE Span span_within_side(const Vec3& o, const Vec3& d) const {
        const float across_axis = height * height / (slant * slant);
        const float along_axis = radius * radius / (slant * slant);
        const Float a = nonzero((d.x * d.x + d.z * d.z) * across_axis - d.y * d.y * along_axis);
        const Float b = (o.x * d.x + o.z * d.z) * across_axis - o.y * d.y * along_axis;
        const Float c = (o.x * o.x + o.z * o.z) * across_axis - o.y * o.y * along_axis;
        const Float gap = b * b - a * c;
        const Float q = -(b + copy_sign(sqrt(max(gap, 0)), b));
        const Float first = min(q / a, c / nonzero(q));
        const Float second = max(q / a, c / nonzero(q));
        const Mask steep = a < 0.0F;
        return {select(steep, select(d.y > 0.0F, second, -far_away), select(gap < 0.0F, far_away, first)),
                select(steep, select(d.y > 0.0F, far_away, first), second)};
    }
};

MINIRT_KERNEL_END
