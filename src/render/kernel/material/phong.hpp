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

/// The exponent whose highlight is as wide as that of a GGX surface. A polished one keeps a highlight that can be seen.
KERNEL Float shininess_of_roughness(Float roughness) {
    return clamp(0.5F / max(square(square(roughness)), 1e-6F) - 0.5F, 1.0F, 1024.0F);
}

/// A wide highlight spreads the same light thinner. This is its peak for a reflectance of 4%, up to 1.
KERNEL Float highlight_of_roughness(Float roughness) { return 0.01F / max(square(square(roughness)), 0.01F); }

/// The blur that scatters half of a mirror's rays as far as GGX does.
KERNEL Float blur_of_roughness(Float roughness) { return min(2.828427F * square(roughness), 1.0F); }

/// The fraction of a metal that is a tinted mirror. The rest is lit as a matte surface is, which stands for the
/// surroundings that most scenes for `trace` lack.
KERNEL Float polish_of_roughness(Float roughness) { return 0.75F * (1.0F - square(roughness)); }

/// A metal's colour turns white at grazing angles. Schlick, "An inexpensive BRDF model for physically-based
/// rendering", 1994.
KERNEL Vec3 metal_tint(Vec3 colour, Float cos_theta) {
    const Float grazing = 1.0F - clamp(cos_theta, 0.0F, 1.0F);
    return mix(colour, Vec3(1.0F), square(square(grazing)) * grazing);
}

/// What the polished part of a metal returns of a light: a broad sheen, and the highlight within it.
KERNEL Float metal_sheen(Float cos_theta, Float shininess, Vec3 mirrored, Vec3 to_light) {
    const Float broad = max(cos_theta, 0.0F) * square(0.5F + 0.5F * dot(mirrored, to_light));
    return broad + phong(select(cos_theta > 0.0F, 1.5F, 0.0F), shininess, mirrored, to_light);
}

/// A material as Phong's formula takes it.
struct PhongMaterial {
    Float ambient;
    Float diffuse;
    Float emission;
    Float specular;
    Float shininess;
    Float reflection;
    Float transmission;
    Float blur;
    Float ior;
};

KERNEL PhongMaterial phong_material_of(MaterialData m) {
    const PhongMaterial material = {m.ambient,    m.diffuse,      m.emission, m.specular, m.shininess,
                                    m.reflection, m.transmission, m.blur,     m.ior};
    return material;
}

/// A material with none of these needs none of the functions below.
const uint metallic_roughness_features = feature_metal | feature_roughness | feature_maps;

/// What a map takes from the glass is matte.
KERNEL PhongMaterial with_transmission_scaled(PhongMaterial material, Float factor) {
    const Float opaque = material.transmission * (1.0F - factor);
    material.transmission *= factor;
    material.ambient += opaque;
    material.diffuse += opaque;
    return material;
}

/// The weight of metal's tinted mirror.
KERNEL Float metal_mirror_weight(PhongMaterial material, Float metallic, Float roughness) {
    return metallic * (1.0F - material.reflection) * polish_of_roughness(roughness);
}

/// Turns `metallic` and `roughness` into the terms of the formula, but for that mirror.
KERNEL PhongMaterial with_metallic_roughness(PhongMaterial material, Float metallic, Float roughness,
                                             Mask has_roughness) {
    const Float metal = metallic * (1.0F - material.reflection);
    const Float matte_metal = metal - metal_mirror_weight(material, metallic, roughness);
    const Float dielectric = 1.0F - metallic;
    material.ambient = material.ambient * dielectric + matte_metal;
    material.diffuse = material.diffuse * dielectric + matte_metal;
    material.transmission *= dielectric;
    material.specular *= dielectric * select(has_roughness, highlight_of_roughness(roughness), 1.0F);
    material.shininess = select(has_roughness, shininess_of_roughness(roughness), material.shininess);
    material.blur = mix(material.blur, blur_of_roughness(roughness), select(has_roughness, 1.0F, metal));
    return material;
}

KERNEL_NAMESPACE_END

#endif
