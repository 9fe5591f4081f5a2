#ifndef MINIRT_RENDER_KERNEL_MATERIAL_DIELECTRIC_HPP
#define MINIRT_RENDER_KERNEL_MATERIAL_DIELECTRIC_HPP

// Mirrors and glass. `eta` is the index of refraction on the ray's side divided by that on the other.

#include "render/kernel/core/sampler.hpp"

KERNEL_NAMESPACE_BEGIN

/// By Snell's law. It is zero past the critical angle.
KERNEL Float refracted_cosine(Float cos_incident, Float eta) {
    return safe_sqrt(1.0F - eta * eta * (1.0F - cos_incident * cos_incident));
}

/// Fresnel's exact reflectance for unpolarised light.
KERNEL Float fresnel_dielectric(Float cos_incident, Float cos_refracted, Float eta) {
    const Float perpendicular = (eta * cos_incident - cos_refracted) / (eta * cos_incident + cos_refracted);
    const Float parallel = (cos_incident - eta * cos_refracted) / (cos_incident + eta * cos_refracted);
    return 0.5F * (perpendicular * perpendicular + parallel * parallel);
}

/// `normal` faces the ray.
KERNEL Vec3 refracted_direction(Vec3 direction, Vec3 normal, Float cos_incident, Float cos_refracted, Float eta) {
    return direction * eta + normal * (eta * cos_incident - cos_refracted);
}

/// Roughens a mirror or frosts glass, by moving a unit vector's tip within a disk of radius `blur`.
KERNEL Vec3 blurred(Vec3 direction, Float blur, Point2 in_disk) {
    return direction + from_tangent_plane(direction, in_disk.u, in_disk.v) * blur;
}

/// Blur, bumps and smoothed normals can all aim a ray into its own surface. This mirrors such a ray back out, to the
/// side of the geometric normal `side`, and gives it unit length.
KERNEL Vec3 kept_on_side(Vec3 direction, Vec3 side) {
    return safe_normalize(direction - side * (2.0F * min(dot(direction, side), 0.0F)));
}

KERNEL_NAMESPACE_END

#endif
