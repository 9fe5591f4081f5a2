#ifndef MINIRT_RENDER_KERNEL_SHAPES_BOX_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_BOX_HPP

#include "render/kernel/shapes/rounded.hpp"

KERNEL_NAMESPACE_BEGIN

/// The overlap of three slabs.
struct BoxData {
    Frame frame;
    vec3 size;
    Slab x;
    Slab y;
    Slab z;
    float round;  ///< The radius of its edges.
};

KERNEL RoundedData rounded(BoxData box) {
    const RoundedData shape = {box.x, box.y, box.z, {vec3(0.0F), 0.0F, false, 0.0F}, false, box.round};
    return shape;
}

KERNEL Interval box_interval(BoxData box, Ray ray) {
    const Ray local = rotated_into(box.frame.axes, ray);
    const Interval x = slab_interval(box.x, local.origin.x, local.direction.x);
    const Interval y = slab_interval(box.y, local.origin.y, local.direction.y);
    return overlap(overlap(x, y), slab_interval(box.z, local.origin.z, local.direction.z));
}

KERNEL Float intersect(BoxData box, Ray ray) {
    const Interval sharp = box_interval(box, ray);
    if (box.round > 0.0F) return intersect_rounded(rounded(box), rotated_into(box.frame.axes, ray), sharp);
    return first_hit(sharp, ray.t_min);
}

/// For a point that has been rotated into the box's axes.
KERNEL Vec3 slab_distances(BoxData box, Vec3 p) {
    return Vec3(signed_distance(box.x, p.x), signed_distance(box.y, p.y), signed_distance(box.z, p.z));
}

KERNEL Float signed_distance(BoxData box, Vec3 point) {
    const Vec3 outside = slab_distances(box, point * box.frame.axes) + Vec3(box.round);
    return length(max(outside, Vec3(0.0F))) + min(max_component(outside), 0.0F) - box.round;
}

KERNEL Interval march_interval(BoxData box, Ray ray) {
    return bounding_interval(Vec3(box.frame.centre), 0.5F * length(Vec3(box.size)), ray);
}

KERNEL Vec3 normal_at(BoxData box, Vec3 point) {
    const Vec3 p = point * box.frame.axes;
    const Vec3 outside = slab_distances(box, p);
    const Mask on_y = outside.y >= max_component(outside);
    const Mask on_x = !on_y && outside.x >= outside.z;
    const Vec3 face =
        box.frame.axes * Vec3(select(on_x, side_of(box.x, p.x), 0.0F), select(on_y, side_of(box.y, p.y), 0.0F),
                              select(on_x || on_y, 0.0F, side_of(box.z, p.z)));
    if (box.round > 0.0F) return rounded_normal(rounded(box), box.frame.axes, p, face);
    return face;
}

/// Each face holds the image once, upright on the four sides. It reaches to the middle of a rounded edge.
KERNEL UV uv_at(BoxData box, Vec3 p, Vec3 normal) {
    if (box.round > 0.0F) {
        const Mask on_y = abs(normal.y) >= max(abs(normal.x), abs(normal.z));
        const Mask on_x = abs(normal.x) >= abs(normal.z);
        normal = Vec3(select(on_x, copy_sign(1.0F, normal.x), 0.0F), select(on_y, copy_sign(1.0F, normal.y), 0.0F),
                      copy_sign(1.0F, normal.z));
    }
    const float check_size = (box.size.x + box.size.z) / 4.0F;
    const UV side = select_uv(abs(normal.x) > 0.5F, planar_uv(p.z * normal.x, p.y, box.size.z, box.size.y, check_size),
                              planar_uv(-p.x * normal.z, p.y, box.size.x, box.size.y, check_size));
    return select_uv(abs(normal.y) > 0.5F, planar_uv(p.x * normal.y, p.z, box.size.x, box.size.z, check_size), side);
}

KERNEL_NAMESPACE_END

#endif
