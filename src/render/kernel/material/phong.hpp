#ifndef MINIRT_RENDER_KERNEL_MATERIAL_PHONG_HPP
#define MINIRT_RENDER_KERNEL_MATERIAL_PHONG_HPP

// The matte and shiny parts of the shading formula in docs/scene-format.md.

#include "render/kernel/core/maths.hpp"

KERNEL_NAMESPACE_BEGIN

/// What a surface shows with no light but the ambient. `ambient_weight` and `emission` are its material's.
KERNEL Vec3 ambient_term(Vec3 colour, Vec3 ambient_light, Float ambient_weight, Float emission) {
    return colour * (ambient_light * ambient_weight + Vec3(emission));
}

/// Lambert's law: the fraction of a light that a matte surface returns, from the cosine between them.
KERNEL Vec3 lambert(Vec3 albedo, Float cos_theta) { return albedo * max(cos_theta, 0.0F); }

/// Phong's highlight. `mirrored` is the line of sight, reflected in the surface.
KERNEL Float phong(Float specular, Float shininess, Vec3 mirrored, Vec3 to_light) {
    const Float cosine = min(dot(mirrored, to_light), 1.0F);
    // Most of a surface is so far from its highlight that the power is under e^-12.
    const Mask shines = specular > 0.0F && (1.0F - cosine) * shininess < 12.0F;
    if (!any(shines)) return 0.0F;
    return select(shines, specular * pow(cosine, shininess), 0.0F);
}

KERNEL_NAMESPACE_END

#endif
