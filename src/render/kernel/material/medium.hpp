#ifndef MINIRT_RENDER_KERNEL_MATERIAL_MEDIUM_HPP
#define MINIRT_RENDER_KERNEL_MATERIAL_MEDIUM_HPP

// What glass is, and how a ray passes from one kind into another.

#include "render/kernel/material/texture_map.hpp"

KERNEL_NAMESPACE_BEGIN

/// A shadow ray that glass has left with less light is blocked.
const float least_shadow_light = 1e-5F;

/// The fraction of a surface that is glass. Times the colour, it is the fraction of light that gets through.
KERNEL Float glass_fraction(MaterialData material, MappedValues mapped) {
    return material.transmission * mapped.transmission * (1.0F - material.metallic * mapped.metallic);
}

KERNEL Float glass_fraction(MaterialData material) { return glass_fraction(material, unmapped_values()); }

struct Medium {
    Int priority;  ///< One more than the object's index, or zero for air.
    Float ior;
    Vec3 transmittance;
};

KERNEL Medium air() {
    const Medium medium = {0U, 1.0F, Vec3(0.0F)};
    return medium;
}

/// `medium`, or in the lanes of `mask` whichever of the two is later.
KERNEL Medium overlapped_by(Medium medium, Mask mask, Medium other) {
    const Mask later = mask && signed_less(medium.priority, other.priority);
    const Medium result = {select(later, other.priority, medium.priority), select(later, other.ior, medium.ior),
                           select(later, other.transmittance, medium.transmittance)};
    return result;
}

/// Whether a ray that passes from one to the other crosses no surface at all.
KERNEL Mask is_same_glass(Medium a, Medium b) {
    const Mask is_alike = max(max_component(abs(a.transmittance - b.transmittance)), abs(a.ior - b.ior)) <= 1e-6F;
    return a.priority != 0U && b.priority != 0U && (a.priority == b.priority || is_alike);
}

/// The glass on each side of a surface, other than the object's own.
struct OtherMedia {
    Medium near;
    Medium far;
};

KERNEL OtherMedia only_air() {
    const OtherMedia others = {air(), air()};
    return others;
}

/// The glass that a surface is of. A cut face only ends that of what it has cut, if that is known.
KERNEL Medium glass_behind(Mask is_cut_face, Mask hits_front, Medium own, OtherMedia others) {
    const Medium cut = overlapped_by(overlapped_by(air(), hits_front, others.far), !hits_front, others.near);
    return overlapped_by(overlapped_by(air(), is_cut_face, cut), !is_cut_face || cut.priority == 0U, own);
}

struct GlassCrossing {
    Float eta;
    Int far_medium;
    Mask is_false_hit;  ///< The same glass is on both sides, so there is no surface here.
};

/// For a hit on glass that is `own`, by a ray that is in `medium`. A mesh's faces may be wound either way, so there the
/// medium tells whether the ray enters, and not `hits_front`.
KERNEL GlassCrossing cross_glass(Mask is_thin, Mask is_mesh, Mask hits_front, Int medium, Medium own,
                                 OtherMedia others) {
    const Mask enters = (is_mesh && medium != own.priority) || (!is_mesh && hits_front);
    const Medium near = overlapped_by(others.near, !enters && !is_thin, own);
    const Medium far = overlapped_by(others.far, enters && !is_thin, own);
    const GlassCrossing crossing = {near.ior / select(is_thin, own.ior, far.ior), select(is_thin, medium, far.priority),
                                    !is_thin && is_same_glass(near, far)};
    return crossing;
}

/// The ray that goes on through the hit of `ray`. It starts in front of the surface, and `t_min` takes it to the offset
/// point behind.
KERNEL Ray transmitted_ray(Ray ray, Vec3 inwards, Float offset, Vec3 direction) {
    const float least_cosine_squared = 1e-4F;
    const Vec3 behind = point_at(ray, ray.t_max) + inwards * offset;
    const Float t_min = 2.0F * offset * rough_inverse_sqrt(max(square(dot(direction, inwards)), least_cosine_squared));
    const Ray through = {behind - direction * t_min, direction, t_min, infinity, path_length_at_hit(ray), false};
    return through;
}

KERNEL_NAMESPACE_END

#endif
