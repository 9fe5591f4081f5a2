#ifndef MINIRT_RENDER_KERNEL_SHAPES_PLANE_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_PLANE_HPP

#include "render/kernel/shapes/shape.hpp"

KERNEL_NAMESPACE_BEGIN

/// Every flat shape finds its plane by this record, so that those that coincide agree on the distance.
struct PlaneData {
    vec3 normal;
    float height;  ///< Of the plane above the origin, along the normal.
};

/// The plane of the points p with `dot(p, normal) == height`. The ray's direction may have any length.
KERNEL Float intersect_plane(Vec3 normal, Float height, Ray ray) {
    return (height - origin_along(ray, normal)) / dot(ray.direction, normal);
}

KERNEL Float intersect_plane(PlaneData plane, Ray ray) {
    return intersect_plane(Vec3(plane.normal), plane.height, ray);
}

KERNEL Float height_above(PlaneData plane, Vec3 point) { return dot(point, Vec3(plane.normal)) - plane.height; }

/// A ray that is parallel to within rounding misses, so that a horizon through the pixels' centres is straight.
KERNEL Float intersect(PlaneData plane, Ray ray) {
    return select(abs(dot(ray.direction, Vec3(plane.normal))) > 2e-7F, intersect_plane(plane, ray), no_hit);
}

KERNEL Float signed_distance(PlaneData plane, Vec3 point) { return abs(height_above(plane, point)); }

/// A ray that leads away from the plane has nothing to find.
KERNEL Interval march_interval(PlaneData plane, Ray ray) {
    const Mask approaches = height_above(plane, ray.origin) * dot(ray.direction, Vec3(plane.normal)) < 0.0F;
    return make_interval(0.0F, select(approaches, infinity, no_hit));
}

KERNEL Vec3 normal_at(PlaneData plane, Vec3 /*point*/) { return Vec3(plane.normal); }

KERNEL UV uv_at(PlaneData /*plane*/, Vec3 point, Vec3 /*normal*/) {
    const UV uv = {-point.x, -point.z, 1.0F, 1.0F, 1.0F, false, false};
    return uv;
}

KERNEL_NAMESPACE_END

#endif
