#ifndef MINIRT_RENDER_KERNEL_SHAPES_SPHERE_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_SPHERE_HPP

#include "render/kernel/shapes/shape.hpp"

KERNEL_NAMESPACE_BEGIN

/// A point is near a sphere if its squared distance from the centre is under this many squared radii.
const float sphere_nearness = 2.25F;

struct SphereData {
    vec3 centre;
    float radius;

    /// Beside a huge sphere, such as one that is the ground, its centre is too coarse in float32 to place the surface.
    /// The origin's squared distance less the squared radius, worked out in double precision, places it exactly.
    bool is_near_origin;
    float origin_power;
};

/// The discriminant is the squared radius less the squared distance from the centre to the ray, which stays exact for
/// small, far spheres. Haines and others, Ray Tracing Gems, chapter 7.
KERNEL Quadratic sphere_quadratic(Vec3 centre, Float radius, Ray ray) {
    const Vec3 offset = centre - ray.origin;
    const Float middle = dot(offset, ray.direction);
    const Vec3 aside = offset - ray.direction * middle;
    const Quadratic quadratic = {middle, radius * radius - aside.x * aside.x - aside.y * aside.y - aside.z * aside.z};
    return quadratic;
}

/// The part of a ray within a sphere that is a little larger than the one given.
KERNEL Interval bounding_interval(Vec3 centre, Float radius, Ray ray) {
    return between_roots(sphere_quadratic(centre, 1.005F * radius, ray));
}

/// A point's squared distance from the centre less the squared radius, for a point near the origin.
KERNEL Float power_of(SphereData sphere, Vec3 point) {
    return sphere.origin_power + dot(point, point - Vec3(2.0F * sphere.centre));
}

KERNEL Mask is_near_origin(SphereData sphere, Vec3 point) { return dot(point, point) < sphere.radius * sphere.radius; }

/// The roots for a sphere that `is_near_origin`. Their product is the power of the ray's origin, times `scale`.
KERNEL Interval between_exact_roots(SphereData sphere, Vec3 origin, Quadratic quadratic, Float scale) {
    const Mask exact = is_near_origin(sphere, origin);
    const Float middle = quadratic.middle;
    const Float product =
        clamp(select(exact, power_of(sphere, origin) * scale, middle * middle - quadratic.discriminant), -3e38F, 3e38F);
    const Float discriminant = min(select(exact, middle * middle - product, quadratic.discriminant), 3e38F);
    const Float larger = middle + copy_sign(safe_sqrt(discriminant), middle);
    const Float smaller = product / nonzero(larger);
    return make_interval(select(discriminant < 0.0F, no_hit, min(smaller, larger)),
                         select(discriminant < 0.0F, no_hit, max(smaller, larger)));
}

KERNEL Float intersect(SphereData sphere, Ray ray) {
    const Quadratic quadratic = sphere_quadratic(Vec3(sphere.centre), sphere.radius, ray);
    if (sphere.is_near_origin)
        return first_end_past(between_exact_roots(sphere, ray.origin, quadratic, 1.0F), ray.t_min);
    return first_end_past(between_roots(quadratic), ray.t_min);
}

/// For a sphere that is not near the origin.
KERNEL Mask occludes(SphereData sphere, Ray ray) {
    return has_root_before(sphere_quadratic(Vec3(sphere.centre), sphere.radius, ray), ray.t_max);
}

KERNEL Float signed_distance(SphereData sphere, Vec3 point) {
    const Float from_centre = length(point - Vec3(sphere.centre));
    if (!sphere.is_near_origin) return from_centre - sphere.radius;
    return select(is_near_origin(sphere, point), power_of(sphere, point) / (from_centre + sphere.radius),
                  from_centre - sphere.radius);
}

KERNEL Interval march_interval(SphereData sphere, Ray ray) {
    return bounding_interval(Vec3(sphere.centre), sphere.radius, ray);
}

KERNEL Mask may_intersect_sphere(Vec3 centre, Float radius, BoundingCone cone) {
    const Vec3 aside = perpendicular_part(centre - cone.origin, cone.direction);
    const Mask is_ahead = depth_along(cone, centre) + 1.0001F * radius >= -cone.radius;
    return is_ahead && dot(aside, aside) <= square(1.0001F * radius + radius_near(cone, centre, radius));
}

KERNEL Mask may_intersect(SphereData sphere, BoundingCone cone) {
    return may_intersect_sphere(Vec3(sphere.centre), sphere.radius, cone);
}

KERNEL Vec3 normal_at(SphereData sphere, Vec3 point) { return point - Vec3(sphere.centre); }
KERNEL UV uv_at(SphereData sphere, Vec3 point, Vec3 /*normal*/) { return spherical_uv(point, sphere.radius); }

KERNEL_NAMESPACE_END

#endif
