#ifndef MINIRT_RENDER_KERNEL_CORE_RAY_HPP
#define MINIRT_RENDER_KERNEL_CORE_RAY_HPP

#include "render/kernel/core/maths.hpp"

KERNEL_NAMESPACE_BEGIN

/// The points `origin + direction * t`, in render space or, within an instance, in its own. Only hits between `t_min`
/// and `t_max` count. Traversal makes `t_min` zero for all but glass.
struct Ray {
    Vec3 origin;
    Vec3 direction;  ///< A unit vector.
    Float t_min;
    Float t_max;
    Float path_length;  ///< From the camera to `origin`. Rounding errors and a pixel's footprint both grow with it.

    /// `origin` is zero, as for a pinhole camera. Where the compiler can see that, it drops the sums over it.
    bool starts_at_zero;
};

/// The `t_max` of a ray that is finished, or that only fills a lane.
const float inactive = -infinity;

/// The distance to a surface that a ray misses. Any other that is not above `t_min`, such as NaN, means the same.
const float no_hit = -infinity;

KERNEL Vec3 point_at(Ray ray, Float t) { return ray.origin + ray.direction * t; }

/// From the camera to the hit at `t_max`.
KERNEL Float path_length_at_hit(Ray ray) { return ray.path_length + ray.t_max; }

KERNEL Float origin_along(Ray ray, Vec3 axis) {
    if (ray.starts_at_zero) return 0.0F;
    return dot(ray.origin, axis);
}

/// The same ray in the coordinates of three perpendicular unit axes.
KERNEL Ray rotated_into(mat3 axes, Ray ray) {
    if (!ray.starts_at_zero) ray.origin = ray.origin * axes;
    ray.direction = ray.direction * axes;
    return ray;
}

/// A cone around several rays, to cull a shape for all of them at once.
struct BoundingCone {
    Vec3 origin;
    Vec3 direction;   ///< A unit vector.
    Float radius;     ///< At the origin.
    Float spread;     ///< How the radius grows with depth.
    Vec3 depth_axis;  ///< Depth is measured from the origin along this unit vector. No ray starts before `-radius`.
};

KERNEL Float depth_along(BoundingCone cone, Vec3 point) { return dot(point - cone.origin, cone.depth_axis); }

/// The cone's greatest radius within `extent` of a point.
KERNEL Float radius_near(BoundingCone cone, Vec3 point, Float extent) {
    return cone.radius + cone.spread * depth_along(cone, point) + abs(cone.spread) * extent;
}

KERNEL_NAMESPACE_END

#endif
