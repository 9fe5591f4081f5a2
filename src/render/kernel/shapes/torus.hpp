#ifndef MINIRT_RENDER_KERNEL_SHAPES_TORUS_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_TORUS_HPP

#include "render/kernel/shapes/cylinder.hpp"

KERNEL_NAMESPACE_BEGIN

struct TorusData {
    Frame frame;
    float ring;  ///< The radius of the circle through the middle of the tube.
    float tube;
    float error_bound;
};

/// The part of a ray, in the torus's own coordinates, that is between its top and bottom and near enough its centre.
KERNEL Interval local_bounds(Ray local, float ring, float tube) {
    const Slab slab = {-1.001F * tube, 1.001F * tube, 0.0F};
    return overlap(slab_interval(slab, local.origin.y, local.direction.y),
                   bounding_interval(Vec3(0.0F), ring + tube, local));
}

KERNEL Interval march_interval(TorusData torus, Ray ray) {
    ray.origin = to_local(torus.frame, ray.origin);
    ray.direction = ray.direction * torus.frame.axes;
    return local_bounds(ray, torus.ring, torus.tube);
}

/// For a torus with a hole. Along a ray, the torus's equation is a quartic f(t), which is negative inside. Each step
/// goes to the first root of a parabola that stays between f and zero. So no step passes a root, and near one the
/// steps converge as fast as Newton's method.
KERNEL_NOINLINE Float intersect(TorusData torus, Ray ray) {
    const int max_steps = 40;
    const float tolerance = 1e-6F;

    // In units of the ring's radius, from the point of the ray that is nearest the centre. There f has no cubic term.
    const float scale = 1.0F / torus.ring;
    const float r = torus.tube * scale;
    const Vec3 origin = to_local(torus.frame, ray.origin);
    const Vec3 d = ray.direction * torus.frame.axes;
    const Float middle = -dot(origin, d);
    const Vec3 o = (origin + d * middle) * scale;
    const Ray line = {o, d, 0.0F, 0.0F, 0.0F, false};
    const Interval bounds = local_bounds(line, 1.0F, r);
    const Float end = min(bounds.leave, (1.0001F * ray.t_max - middle) * scale);
    Float t = max(bounds.enter, (ray.t_min - middle) * scale);

    // f = t⁴ + p t² + q t + constant
    const Float p = 2.0F * (dot(o, o) - (1.0F + r * r)) + 4.0F * d.y * d.y;
    const Float q = 8.0F * o.y * d.y;
    Mask searching = t < end;
    Float root = no_hit;
    Float side = 0.0F;
    for (int count = 0; count < max_steps && any(searching); ++count) {
        // As a product, f keeps its precision near the surface of a thin tube.
        const Vec3 point = point_at(line, t);
        const Float from_axis = hypot(point.x, point.z);
        const Float across = point.y * point.y - r * r;
        const Float f = (square(from_axis - 1.0F) + across) * (square(from_axis + 1.0F) + across);
        if (count == 0) side = copy_sign(1.0F, f);

        // The parabola: value + slope h + curvature h², with the least curvature from here to the end.
        const Float value = side * f;
        const Float slope = side * ((4.0F * t * t + 2.0F * p) * t + q);
        const Float curvature = select(side > 0.0F, 6.0F * square(max(t, 0.0F)) + p, -6.0F * max(t * t, end * end) - p);
        const Float discriminant = slope * slope - 4.0F * curvature * value;
        const Float width = safe_sqrt(discriminant);
        const Mask descends = slope < 0.0F;
        const Float h =
            select(descends, 2.0F * value, width + slope) / nonzero(select(descends, width - slope, -2.0F * curvature));

        const Mask has_root = discriminant >= 0.0F && (descends || curvature < 0.0F);
        const Mask arrived =
            searching &&
            ((has_root && descends && h < 100.0F * tolerance && h * h * abs(curvature) < -tolerance * slope) ||
             value < 0.0F);
        root = select(arrived, select(has_root && descends, t + h, t), root);
        t = t + max(h, tolerance);
        searching = searching && !arrived && has_root && t < end;
    }
    return select(root > no_hit, middle + root * torus.ring, no_hit);
}

/// From the plane of the ring, the torus is within a flat cylinder.
KERNEL Mask may_intersect(TorusData torus, BoundingCone cone) {
    const float outer = torus.ring + torus.tube;
    const Vec3 axis = Vec3(torus.frame.axes[1]);
    const Vec3 offset = perpendicular_part(cone.origin - Vec3(torus.frame.centre), cone.direction);
    const Float thickness =
        1.001F * torus.tube + torus.error_bound + radius_near(cone, Vec3(torus.frame.centre), outer);
    // Seen along the cone, the ring is an ellipse. Stretching that into a circle stretches the thickness no more.
    const Float squash = abs(dot(axis, cone.direction));
    const Float stretched = sqrt(dot(offset, offset) * squash * squash + square(dot(offset, axis)));
    return abs(stretched - torus.ring * squash) <= thickness && dot(offset, offset) <= square(torus.ring + thickness);
}

KERNEL Float signed_distance(TorusData torus, Vec3 point) {
    const Vec3 p = to_local(torus.frame, point);
    return hypot(hypot(p.x, p.z) - torus.ring, p.y) - torus.tube;
}

KERNEL Vec3 normal_at(TorusData torus, Vec3 point) {
    const Vec3 p = to_local(torus.frame, point);
    return torus.frame.axes * (p - safe_normalize(Vec3(p.x, 0.0F, p.z)) * torus.ring);
}

/// Round the ring and round the tube. The tube is stretched to a whole number of checks, so that they meet.
KERNEL UV uv_at(TorusData torus, Vec3 point, Vec3 /*normal*/) {
    const int pairs = (int(8.0F * torus.tube / torus.ring) + 1) / 2;
    const float girth = float(pairs > 1 ? pairs : 1) * pi * torus.ring / 2.0F;
    const Float angle = atan2(-point.y, hypot(point.x, point.z) - torus.ring);
    UV uv = cylindrical_uv(point.x, point.z, torus.ring, (angle + pi) * (girth / (2.0F * pi)), girth);
    uv.has_border = false;
    return uv;
}

KERNEL_NAMESPACE_END

#endif
