#pragma once

#include "render/kernel/shapes/shape.hpp"

MINIRT_KERNEL_BEGIN

/// How far from a surface a new ray must start: a share of the way travelled, and a length.
struct Clearance {
    float share;
    float length;
    bool is_ball = false;
};

/// Where every secondary ray starts. The offset scales with the error of the hit, so it holds at every scale.
/// Pharr and others, Physically Based Rendering, "Managing rounding error".
struct Landing {
    Float side;  ///< 1 if the ray came from outside, and -1 if from inside.
    Vec3 front;
    Vec3 behind;

    MINIRT_INLINE Landing(const Ray& ray, const Patch& patch, Clearance clearance)
        : side(-copy_sign(1, dot(patch.normal, ray.direction))) {
        const Float way = ray.travelled + ray.limit;
        const Vec3 lift = patch.normal * (side * (clearance.share * way + clearance.length));
        // In a corner, a hit may be rounded to behind the other wall. Going back along the ray clears that too.
        front = patch.point + lift - ray.direction * (2e-6F * ray.limit);
        behind = patch.point - lift;
        if (patch.has_bulge) front = select(dot(patch.bulge, lift) > 0.0F, front + patch.bulge, front);
    }
};

/// Mirrored balls magnify an offset at every bounce. So a ray that leaves one starts on its true line, as far along as
/// makes it clear of the surface.
MINIRT_INLINE Vec3 mirror_start(const Ray& ray, const Patch& patch, const Landing& landing, Clearance clearance) {
    if (!clearance.is_ball) return landing.front;
    const Float lift = clearance.share * (ray.travelled + ray.limit);
    const Float cosine = abs(dot(ray.direction, patch.normal));
    const Float along = lift / max(cosine, 0.2F);
    return patch.point + mirrored(ray.direction, patch.normal) * along +
           patch.normal * (landing.side * (lift - along * cosine));
}

/// The axes in which a shape's pattern is laid out.
inline Pose pattern_pose(const Ball& ball, const Finish& /*finish*/, const Eye& eye) {
    return {ball.axes(), ball.centre, eye};
}

/// x runs from the first corner to the second, and z towards the third.
inline Pose pattern_pose(const PaintedFacet& record, const Finish& /*finish*/, const Eye& eye) {
    const dvec3 inward = record.facet.inward[2];
    return {{glm::cross(inward, record.facet.normal), record.facet.normal, inward}, record.facet.corner, eye};
}

inline Pose pattern_pose(const Posed& posed, const Finish& finish, const Eye& eye) {
    Pose pose(posed.axes, position_of(posed.shape), eye);
    // A plane's checks repeat, so they are counted from nearby, where float32 is fine.
    const double period = 2 * (finish.tile > 0 ? double{finish.tile} : 1.0);
    if (std::holds_alternative<Plane>(posed.shape) && !finish.texture && !finish.bump)
        pose.place -= glm::round(pose.place / period) * period;
    return pose;
}

MINIRT_KERNEL_END
