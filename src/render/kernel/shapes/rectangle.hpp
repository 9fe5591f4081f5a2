#ifndef MINIRT_RENDER_KERNEL_SHAPES_RECTANGLE_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_RECTANGLE_HPP

#include "render/kernel/shapes/plane.hpp"
#include "render/kernel/shapes/sphere.hpp"

KERNEL_NAMESPACE_BEGIN

struct RectangleData {
    PlaneData plane;
    Frame frame;
    float width;
    float height;
    Slab x;
    Slab z;
};

KERNEL Float intersect(RectangleData rectangle, Ray ray) {
    const Float t = intersect_plane(rectangle.plane, ray);
    const Vec3 p = point_at(ray, t) * rectangle.frame.axes;
    const Float outside = max(signed_distance(rectangle.x, p.x), signed_distance(rectangle.z, p.z));
    return select(outside <= edge_epsilon * (ray.path_length + t), t, no_hit);
}

KERNEL Float signed_distance(RectangleData rectangle, Vec3 point) {
    const Vec3 p = point * rectangle.frame.axes;
    return length(Vec3(max(signed_distance(rectangle.x, p.x), 0.0F), height_above(rectangle.plane, point),
                       max(signed_distance(rectangle.z, p.z), 0.0F)));
}

KERNEL Interval march_interval(RectangleData rectangle, Ray ray) {
    return bounding_interval(Vec3(rectangle.frame.centre), 0.5F * hypot(rectangle.width, rectangle.height), ray);
}

KERNEL Vec3 normal_at(RectangleData rectangle, Vec3 /*point*/) { return Vec3(rectangle.plane.normal); }

KERNEL UV uv_at(RectangleData rectangle, Vec3 point, Vec3 /*normal*/) {
    return planar_uv(point.x, point.z, rectangle.width, rectangle.height, rectangle.width / 8.0F);
}

KERNEL_NAMESPACE_END

#endif
