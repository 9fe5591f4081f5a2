#ifndef MINIRT_RENDER_KERNEL_SHAPES_CONE_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_CONE_HPP

#include "render/kernel/shapes/cylinder.hpp"

KERNEL_NAMESPACE_BEGIN

/// In its own coordinates the apex, or the middle of the top, is the origin, and the base is at y = height.
struct ConeData {
    Frame frame;
    float radius;
    float height;
    float slant;  ///< The length of the side.
    float error_bound;
    Slab slab;
    SphereData circle;  ///< Of a tube that is a little wider than the cone.
    float top;          ///< The radius at y = 0. It may be the larger one.
    bool has_caps;
};

/// The cosine and the sine of the angle between the side and the axis.
KERNEL float cosine_of(ConeData cone) { return cone.height / cone.slant; }
KERNEL float sine_of(ConeData cone) { return (cone.radius - cone.top) / cone.slant; }

KERNEL float widest_radius(ConeData cone) { return cone.radius > cone.top ? cone.radius : cone.top; }

/// A ray that is steeper than the side hits both halves of the double cone; this keeps the half whose radius is
/// positive.
KERNEL Interval side_interval(ConeData cone, Vec3 o, Vec3 d) {
    const float across_axis = cosine_of(cone) * cosine_of(cone);
    // The cone's radius at the ray's height, and how fast that grows, both times the cosine.
    const Float radius = o.y * sine_of(cone) + cone.top * cosine_of(cone);
    const Float growth = d.y * sine_of(cone);
    const Float a = nonzero((d.x * d.x + d.z * d.z) * across_axis - growth * growth);
    const Float b = (o.x * d.x + o.z * d.z) * across_axis - radius * growth;
    const Float c = (o.x * o.x + o.z * o.z) * across_axis - radius * radius;
    const Float discriminant = b * b - a * c;
    const Float q = -(b + copy_sign(safe_sqrt(discriminant), b));
    const Float first = min(q / a, c / nonzero(q));
    const Float second = max(q / a, c / nonzero(q));
    const Mask steep = a < 0.0F;
    return make_interval(
        select(steep, select(growth > 0.0F, second, -infinity), select(discriminant < 0.0F, infinity, first)),
        select(steep, select(growth > 0.0F, infinity, first), second));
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
    const Interval within_side = make_interval(start + side.enter, start + side.leave);
    if (!cone.has_caps) {
        const Float from = max(around.enter, t_min);
        const Float on_side = first_hit(within_side, from);
        return select(on_side > from && on_side <= around.leave, on_side, no_hit);
    }
    const Float t = first_hit(overlap(around, within_side), t_min);
    return select(t > t_min, t, no_hit);
}

KERNEL vec3 middle_of(ConeData cone) { return cone.frame.centre + cone.frame.axes[1] * (0.5F * cone.height); }

KERNEL Mask may_intersect(ConeData cone, BoundingCone rays) {
    return may_intersect_cylinder(middle_of(cone), cone.frame.axes[1], widest_radius(cone), cone.height, rays);
}

KERNEL Float signed_distance(ConeData cone, Vec3 point) {
    const Vec3 p = to_local(cone.frame, point);
    const Float aside = hypot(p.x, p.z);
    const float flare = cone.radius - cone.top;
    const Float past_top = aside - cone.top;
    const Float down = clamp((past_top * flare + p.y * cone.height) * (1.0F / (cone.slant * cone.slant)), 0.0F, 1.0F);
    const Float from_side = hypot(past_top - down * flare, p.y - down * cone.height);
    if (!cone.has_caps) return from_side;
    Float nearest = min(from_side, hypot(max(aside - cone.radius, 0.0F), p.y - cone.height));
    if (cone.top > 0.0F) nearest = min(nearest, hypot(max(past_top, 0.0F), p.y));
    return select(p.y > 0.0F && p.y < cone.height && past_top * cone.height < p.y * flare, -nearest, nearest);
}

KERNEL Interval march_interval(ConeData cone, Ray ray) {
    return bounding_interval(Vec3(middle_of(cone)), hypot(widest_radius(cone), 0.5F * cone.height), ray);
}

KERNEL Vec3 normal_at(ConeData cone, Vec3 point) {
    const Vec3 p = to_local(cone.frame, point);
    const Vec3 aside = safe_normalize(Vec3(p.x, 0.0F, p.z)) * cosine_of(cone);
    const Vec3 side = Vec3(aside.x, -sine_of(cone), aside.z);
    const Float from_side = abs(dot(p, side) - cone.top * cosine_of(cone));
    Vec3 normal = cone.frame.axes * side;
    if (!cone.has_caps) return normal;
    if (cone.top > 0.0F) normal = select(abs(p.y) < from_side, Vec3(-cone.frame.axes[1]), normal);
    return select(abs(p.y - cone.height) < from_side, Vec3(cone.frame.axes[1]), normal);
}

KERNEL UV uv_at(ConeData cone, Vec3 point, Vec3 normal) {
    const float radius = widest_radius(cone);
    const UV side = cylindrical_uv(point.x, -point.z, radius, point.y * (cone.slant / cone.height), cone.slant);
    // Along the axis, the side's normal is minus the sine, and a cap's is 1 or -1.
    Mask on_side = 2.0F * normal.y <= 1.0F - sine_of(cone);
    if (cone.top > 0.0F) on_side = on_side && 2.0F * normal.y >= -1.0F - sine_of(cone);
    return select_uv(on_side, side, cap_uv(point, normal, radius));
}

KERNEL_NAMESPACE_END

#endif
