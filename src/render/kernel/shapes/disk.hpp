#ifndef MINIRT_RENDER_KERNEL_SHAPES_DISK_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_DISK_HPP

#include "render/kernel/shapes/plane.hpp"
#include "render/kernel/shapes/sphere.hpp"

KERNEL_NAMESPACE_BEGIN

struct DiskData {
    PlaneData plane;
    vec3 centre;
    float radius;
};

KERNEL Float intersect(DiskData disk, Ray ray) {
    const Float t = intersect_plane(disk.plane, ray);
    const Vec3 aside = point_at(ray, t) - Vec3(disk.centre);
    return select(dot(aside, aside) <= disk.radius * disk.radius, t, no_hit);
}

KERNEL Float signed_distance(DiskData disk, Vec3 point) {
    const Float aside = length(perpendicular_part(point - Vec3(disk.centre), Vec3(disk.plane.normal)));
    return hypot(max(aside - disk.radius, 0.0F), height_above(disk.plane, point));
}

KERNEL Interval march_interval(DiskData disk, Ray ray) {
    return bounding_interval(Vec3(disk.centre), disk.radius, ray);
}
KERNEL Vec3 normal_at(DiskData disk, Vec3 /*point*/) { return Vec3(disk.plane.normal); }

KERNEL UV uv_at(DiskData disk, Vec3 point, Vec3 /*normal*/) {
    return planar_uv(point.x, point.z, 2.0F * disk.radius, 2.0F * disk.radius, disk.radius / 4.0F);
}

KERNEL_NAMESPACE_END

#endif
