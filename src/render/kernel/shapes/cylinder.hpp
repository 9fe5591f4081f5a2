#ifndef MINIRT_RENDER_KERNEL_SHAPES_CYLINDER_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_CYLINDER_HPP

#include "render/kernel/shapes/rounded.hpp"

KERNEL_NAMESPACE_BEGIN

/// An endless tube along its own y, cut by a slab.
struct CylinderData {
    Frame frame;
    Slab slab;
    SphereData circle;  ///< The tube's cross-section at y = 0, rotated into the frame's axes.
    bool has_caps;
    float round;  ///< The radius of the caps' edges.
};

KERNEL RoundedData rounded(CylinderData cylinder) {
    const RoundedData shape = {cylinder.slab, cylinder.slab, cylinder.slab, cylinder.circle, true, cylinder.round};
    return shape;
}

/// For a ray that has been rotated so that the tube runs along y. The unknown is t times `squared_speed`.
struct TubeEquation {
    Quadratic quadratic;
    Float squared_speed;  ///< Of the ray, across the tube.
};

KERNEL TubeEquation tube_equation(SphereData circle, Ray ray) {
    const Float x = ray.direction.x + 1e-10F;  // Tilts a ray that runs exactly along the tube.
    const Float z = ray.direction.z;
    const Float offset_x = circle.centre.x - ray.origin.x;
    const Float offset_z = circle.centre.z - ray.origin.z;
    const Float squared_speed = x * x + z * z;
    const TubeEquation equation = {{offset_x * x + offset_z * z, circle.radius * circle.radius * squared_speed -
                                                                     square(offset_x * z - offset_z * x)},
                                   squared_speed};
    return equation;
}

KERNEL Interval tube_interval(SphereData circle, Ray ray) {
    const TubeEquation tube = tube_equation(circle, ray);
    const Float scale = 1.0F / tube.squared_speed;
    if (circle.is_near_origin) {
        const Quadratic quadratic = {tube.quadratic.middle * scale, tube.quadratic.discriminant * scale * scale};
        return between_exact_roots(circle, Vec3(ray.origin.x, 0.0F, ray.origin.z), quadratic, scale);
    }
    const Interval roots = between_roots(tube.quadratic);
    return make_interval(roots.enter * scale, roots.leave * scale);
}

/// For a cylinder that has caps and sharp edges, and is not near the origin.
KERNEL Mask occludes(CylinderData cylinder, Ray ray) {
    const Ray local = rotated_into(cylinder.frame.axes, ray);
    const Interval ends = slab_interval(cylinder.slab, local.origin.y, local.direction.y);
    const TubeEquation tube = tube_equation(cylinder.circle, local);
    const Interval within = overlap(ends, make_interval(0.0F, ray.t_max));
    const Mask stays_inside = ends.enter < 0.0F && ends.leave > ray.t_max &&
                              stays_between_roots(tube.quadratic, ray.t_max * tube.squared_speed);
    return within.enter < within.leave && !stays_inside &&
           reaches_between_roots(tube.quadratic, within.enter * tube.squared_speed, within.leave * tube.squared_speed);
}

KERNEL Float intersect(CylinderData cylinder, Ray ray) {
    const Ray local = rotated_into(cylinder.frame.axes, ray);
    const Interval ends = slab_interval(cylinder.slab, local.origin.y, local.direction.y);
    const Interval side = tube_interval(cylinder.circle, local);
    if (cylinder.round > 0.0F) return intersect_rounded(rounded(cylinder), local, overlap(side, ends));
    if (cylinder.has_caps) return first_hit(overlap(side, ends), ray.t_min);
    const Float t = first_hit(side, max(ends.enter, ray.t_min));
    return select(t > ends.enter && t <= ends.leave, t, no_hit);
}

KERNEL float height_of(CylinderData cylinder) { return cylinder.slab.high - cylinder.slab.low; }

/// By the distance between the cone's line and the cylinder's axis.
KERNEL Mask may_intersect_cylinder(vec3 centre, vec3 axis, float radius, float height, BoundingCone cone) {
    const float extent = radius + 0.5F * height;
    const Vec3 between = cross(cone.direction, Vec3(axis));
    const Float widest = radius + 1e-5F * extent + radius_near(cone, Vec3(centre), extent);
    return square(dot(Vec3(centre) - cone.origin, between)) <= square(widest) * (dot(between, between) + 1e-5F);
}

KERNEL Mask may_intersect(CylinderData cylinder, BoundingCone cone) {
    return may_intersect_cylinder(cylinder.frame.centre, cylinder.frame.axes[1], cylinder.circle.radius,
                                  height_of(cylinder), cone);
}

KERNEL Float signed_distance(CylinderData cylinder, Vec3 point) {
    const Vec3 p = point * cylinder.frame.axes;
    const Float from_ends = signed_distance(cylinder.slab, p.y) + cylinder.round;
    Float from_side = signed_distance(cylinder.circle, Vec3(p.x, 0.0F, p.z)) + cylinder.round;
    if (!cylinder.has_caps) from_side = abs(from_side);
    return hypot(max(from_side, 0.0F), max(from_ends, 0.0F)) + min(max(from_side, from_ends), 0.0F) - cylinder.round;
}

KERNEL Interval march_interval(CylinderData cylinder, Ray ray) {
    return bounding_interval(Vec3(cylinder.frame.centre), hypot(cylinder.circle.radius, 0.5F * height_of(cylinder)),
                             ray);
}

KERNEL Vec3 normal_at(CylinderData cylinder, Vec3 point) {
    const mat3 axes = cylinder.frame.axes;
    const Vec3 p = point * axes;
    const Vec3 aside =
        Vec3(axes[0]) * (p.x - cylinder.circle.centre.x) + Vec3(axes[2]) * (p.z - cylinder.circle.centre.z);
    if (!cylinder.has_caps) return aside;
    const Mask on_cap =
        abs(signed_distance(cylinder.slab, p.y)) < abs(signed_distance(cylinder.circle, Vec3(p.x, 0.0F, p.z)));
    const Vec3 face = select(on_cap, Vec3(axes[1]) * side_of(cylinder.slab, p.y), aside);
    if (cylinder.round > 0.0F) return rounded_normal(rounded(cylinder), axes, p, face);
    return face;
}

KERNEL UV uv_at(CylinderData cylinder, Vec3 point, Vec3 normal) {
    if (cylinder.round > 0.0F) normal.y = select(square(normal.y) > 0.5F, copy_sign(1.0F, normal.y), 0.0F);
    const float height = height_of(cylinder);
    const UV side = cylindrical_uv(point.x, point.z, cylinder.circle.radius, 0.5F * height - point.y, height);
    return select_uv(abs(normal.y) < 0.5F, side, cap_uv(point, normal, cylinder.circle.radius));
}

KERNEL_NAMESPACE_END

#endif
