#ifndef MINIRT_RENDER_KERNEL_SHAPES_ROUNDED_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_ROUNDED_HPP

#include "render/kernel/shapes/sphere.hpp"

KERNEL_NAMESPACE_BEGIN

/// A box or a cylinder with rounded edges: all that is within `radius` of a smaller one, its core. The slabs and the
/// circle are those of the sharp shape, and points and rays are rotated into its axes.
struct RoundedData {
    Slab x;
    Slab y;
    Slab z;
    SphereData circle;
    bool is_cylinder;  ///< It has the circle in place of `x` and `z`.
    float radius;
};

KERNEL Float offset_from_core(Slab slab, float radius, Float height) {
    return copy_sign(max(signed_distance(slab, height) + radius, 0.0F), height - slab.middle);
}

/// From the nearest point of the core. On the surface, it is the normal.
KERNEL Vec3 offset_from_core(RoundedData shape, Vec3 p) {
    const Float y = offset_from_core(shape.y, shape.radius, p.y);
    if (!shape.is_cylinder)
        return Vec3(offset_from_core(shape.x, shape.radius, p.x), y, offset_from_core(shape.z, shape.radius, p.z));
    const Vec3 level = Vec3(p.x, 0.0F, p.z);
    const Vec3 aside = safe_normalize(level - Vec3(shape.circle.centre)) *
                       max(signed_distance(shape.circle, level) + shape.radius, 0.0F);
    return Vec3(aside.x, y, aside.z);
}

/// `sharp` is the part of the ray within the sharp shape. Along a line, the distance to a convex solid is a convex
/// function, so from outside Newton's method never passes the root, and there is none once the distance grows. A ray
/// that starts inside is followed backwards from the far end. A hit on a flat face takes no step, and stays exact.
KERNEL_NOINLINE Float intersect_rounded(RoundedData shape, Ray ray, Interval sharp) {
    const int max_steps = 24;  // At a tangent, each step divides the distance by four.
    const Float start = max(sharp.enter, ray.t_min);
    Mask searching = start <= sharp.leave && start <= 1.0001F * ray.t_max;
    if (!any(searching)) return no_hit;

    const Mask is_inside =
        sharp.enter < ray.t_min && length(offset_from_core(shape, point_at(ray, ray.t_min))) < shape.radius;
    const Float way = select(is_inside, -1.0F, 1.0F);
    const Float size = length(ray.origin) + shape.radius;
    Float t = select(searching, select(is_inside, sharp.leave, start), 0.0F);
    Float root = no_hit;
    for (int count = 0; count < max_steps && any(searching); ++count) {
        const Vec3 offset = offset_from_core(shape, point_at(ray, t));
        const Float from_core = length(offset);
        const Float gap = from_core - shape.radius;
        const Mask arrived = searching && t > ray.t_min && gap <= 3e-7F * (size + t);
        root = select(arrived, t, root);
        const Float descent = -way * dot(offset, ray.direction);
        t = select(searching, t + way * max(gap * from_core / nonzero(descent), 2e-7F * t), t);
        searching = searching && !arrived && descent > 0.0F && t >= start && t <= sharp.leave;
    }
    return root;
}

/// `face` is the sharp shape's normal, for a radius that is too small to tell from rounding errors.
KERNEL Vec3 rounded_normal(RoundedData shape, mat3 axes, Vec3 p, Vec3 face) {
    const Vec3 offset = offset_from_core(shape, p) * (1.0F / shape.radius);
    return select(dot(offset, offset) > 0.01F, axes * offset, face);
}

KERNEL_NAMESPACE_END

#endif
