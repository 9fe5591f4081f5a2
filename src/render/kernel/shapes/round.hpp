#pragma once

#include "render/kernel/shapes/shape.hpp"

MINIRT_KERNEL_BEGIN

/// Everything within a radius of a point: a ball or, for points whose y is dropped, an endless tube.
struct Round {
    glm::vec3 centre;
    float radius;
    float power;  ///< Of the eye: its squared distance less the squared radius.
    bool close;

    MINIRT_INLINE Round(const dvec3& from_eye, double size, const Eye& eye) : centre(from_eye), radius(float(size)) {
        const double squared = glm::dot(from_eye, from_eye);
        close = squared < 2.25 * size * size;
        power = close ? float(eye.snap((squared - size * size) / size, size) * size) : 0;
    }

    /// The discriminant is the squared radius less the squared distance from the centre to the ray, which stays
    /// exact for small, far shapes. Haines and others, Ray Tracing Gems, chapter 7.
    MINIRT_INLINE Span span(const Vec3& origin, const Vec3& direction) const {
        const Vec3 ahead = centre - origin;
        const Float middle = dot(ahead, direction);
        const Vec3 aside = ahead - direction * middle;
        const Float gap = radius * radius - aside.x * aside.x - aside.y * aside.y - aside.z * aside.z;
        if (close) [[unlikely]]
            return span_from_nearby(origin, middle, gap, 1);
        return Span::around(middle, gap);
    }

    /// The same for the tube along y.
    MINIRT_INLINE Span tube_span(const Vec3& origin, const Vec3& direction) const {
        const Float x = direction.x + 1e-10F;  // Tilts a ray that runs exactly along the tube.
        const Float z = direction.z;
        const Float ahead_x = centre.x - origin.x;
        const Float ahead_z = centre.z - origin.z;
        const Float squared_speed = x * x + z * z;
        const Float slowness = 1.0F / squared_speed;
        const Float middle = ahead_x * x + ahead_z * z;
        const Float gap = radius * radius * squared_speed - square(ahead_x * z - ahead_z * x);
        if (close) [[unlikely]]
            return span_from_nearby({origin.x, 0, origin.z}, middle * slowness, gap * slowness * slowness, slowness);
        const Span scaled = Span::around(middle, gap);
        return {scaled.enter * slowness, scaled.leave * slowness};
    }

    /// Negative inside.
    MINIRT_INLINE Float beyond(const Vec3& point) const {
        const Float from_centre = length(point - centre);
        if (!close) return from_centre - radius;
        return select(is_nearby(point), power_of(point) / (from_centre + radius), from_centre - radius);
    }

  private:
    MINIRT_INLINE Mask is_nearby(const Vec3& point) const { return dot(point, point) < radius * radius; }
    MINIRT_INLINE Float power_of(const Vec3& point) const { return power + dot(point, point - 2.0F * centre); }

    /// Beside a huge shape, such as a sphere that is the ground, its centre is too coarse in float32 to place the
    /// surface. The eye's power, worked out in double precision, places it exactly.
    MINIRT_INLINE Span span_from_nearby(const Vec3& origin, Float middle, Float far_gap, Float slowness) const {
        const Mask nearby = is_nearby(origin);
        const Float product =
            clamp(select(nearby, power_of(origin) * slowness, middle * middle - far_gap), -3e38F, 3e38F);
        const Float gap = min(select(nearby, middle * middle - product, far_gap), 3e38F);
        const Float larger = middle + copy_sign(sqrt(max(gap, 0)), middle);
        const Float smaller = product / nonzero(larger);
        return {select(gap < 0.0F, missed, min(smaller, larger)), select(gap < 0.0F, missed, max(smaller, larger))};
    }
};

/// The span of a ray within a ball that is a little larger than the one given, for a march to start in.
MINIRT_INLINE Span span_around(const Vec3& centre, float radius, const Ray& ray) {
    const Float middle = dot(centre - ray.origin, ray.direction);
    const Vec3 aside = centre - ray.at(middle);
    return Span::around(middle, 1.01F * radius * radius - dot(aside, aside));
}

MINIRT_KERNEL_END
