#ifndef MINIRT_RENDER_KERNEL_SHAPES_CONE_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_CONE_HPP

#include "render/kernel/shapes/cylinder.hpp"

KERNEL_NAMESPACE_BEGIN

/// In its own coordinates the apex is the origin, and the base is at y = height.
struct ConeData {
    Frame frame;
    float radius;
    float height;
    float slant;  ///< From the apex to the rim.
    float error_bound;
    Slab slab;
    SphereData circle;  ///< Of a tube that is a little wider than the base.
};

/// A ray that is steeper than the side hits both halves of the double cone; this keeps the half at y > 0.
KERNEL Interval side_interval(ConeData cone, Vec3 o, Vec3 d) {
    const float across_axis = cone.height * cone.height / (cone.slant * cone.slant);
    const float along_axis = cone.radius * cone.radius / (cone.slant * cone.slant);
    const Float a = nonzero((d.x * d.x + d.z * d.z) * across_axis - d.y * d.y * along_axis);
    const Float b = (o.x * d.x + o.z * d.z) * across_axis - o.y * d.y * along_axis;
    const Float c = (o.x * o.x + o.z * o.z) * across_axis - o.y * o.y * along_axis;
    const Float discriminant = b * b - a * c;
    const Float q = -(b + copy_sign(safe_sqrt(discriminant), b));
    const Float first = min(q / a, c / nonzero(q));
    const Float second = max(q / a, c / nonzero(q));
    const Mask steep = a < 0.0F;
    return make_interval(
        select(steep, select(d.y > 0.0F, second, -infinity), select(discriminant < 0.0F, infinity, first)),
        select(steep, select(d.y > 0.0F, infinity, first), second));
}

/// The quadratic is solved from where the ray enters the cylinder around the cone, where its terms are small.
KERNEL Float intersect(ConeData cone, Ray ray) {
    const Ray local = rotated_into(cone.frame.axes, ray);
    const Interval around =
        overlap(slab_interval(cone.slab, local.origin.y, local.direction.y), tube_interval(cone.circle, local));
    const Float start = clamp(around.enter, 0.0F, 1e16F);
    const Interval side =
        side_interval(cone, point_at(local, start) - Vec3(cone.frame.rotated_centre), local.direction);
    const Float t_min = ray.t_min + 0.25F * cone.error_bound;
    const Float t = first_hit(overlap(around, make_interval(start + side.enter, start + side.leave)), t_min);
    return select(t > t_min, t, no_hit);
}

KERNEL vec3 middle_of(ConeData cone) { return cone.frame.centre + cone.frame.axes[1] * (0.5F * cone.height); }

KERNEL Mask may_intersect(ConeData cone, BoundingCone rays) {
    return may_intersect_cylinder(middle_of(cone), cone.frame.axes[1], cone.radius, cone.height, rays);
}

KERNEL Float signed_distance(ConeData cone, Vec3 point) {
    const Vec3 p = to_local(cone.frame, point);
    const Float aside = hypot(p.x, p.z);
    const Float down =
        clamp((aside * cone.radius + p.y * cone.height) * (1.0F / (cone.slant * cone.slant)), 0.0F, 1.0F);
    const Float nearest = min(hypot(aside - down * cone.radius, p.y - down * cone.height),
                              hypot(max(aside - cone.radius, 0.0F), p.y - cone.height));
    return select(p.y < cone.height && aside * cone.height < p.y * cone.radius, -nearest, nearest);
}

KERNEL Interval march_interval(ConeData cone, Ray ray) {
    return bounding_interval(Vec3(middle_of(cone)), hypot(cone.radius, 0.5F * cone.height), ray);
}

KERNEL Vec3 normal_at(ConeData cone, Vec3 point) {
    const Vec3 p = to_local(cone.frame, point);
    const Vec3 aside = safe_normalize(Vec3(p.x, 0.0F, p.z)) * (cone.height / cone.slant);
    const Vec3 side = Vec3(aside.x, -cone.radius / cone.slant, aside.z);
    return select(abs(p.y - cone.height) < abs(dot(p, side)), Vec3(cone.frame.axes[1]), cone.frame.axes * side);
}

KERNEL UV uv_at(ConeData cone, Vec3 point, Vec3 normal) {
    const UV side = cylindrical_uv(point.x, -point.z, cone.radius, point.y * (cone.slant / cone.height), cone.slant);
    return select_uv(normal.y < 0.5F, side, cap_uv(point, normal, cone.radius));
}

KERNEL_NAMESPACE_END

#endif
