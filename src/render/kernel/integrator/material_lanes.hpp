#pragma once

#include "render/kernel/integrator/hit_surfaces.hpp"
#include "render/kernel/material/phong.hpp"

KERNEL_NAMESPACE_BEGIN

/// A material in each lane.
struct MaterialLanes {
    Float ambient;
    Float diffuse;
    Float emission;
    Float specular;
    Float shininess;
    Float reflection;
    Float transmission;
    Float blur;
    Float ior;

    KERNEL static MaterialLanes of(const MaterialData& m) {
        return {m.ambient, m.diffuse, m.emission, m.specular, m.shininess, m.reflection, m.transmission, m.blur, m.ior};
    }

    KERNEL static MaterialLanes of(const MaterialData* materials, const IntColumn& indices, int i) {
        MaterialLanes all = of(materials[indices.values[i]]);
        for_each_distinct(indices[i], indices[i] != indices.values[i],
                          [&](std::uint32_t index, Mask same) KERNEL_LAMBDA {
                              const MaterialData& m = materials[index];
                              all = {select(same, m.ambient, all.ambient),
                                     select(same, m.diffuse, all.diffuse),
                                     select(same, m.emission, all.emission),
                                     select(same, m.specular, all.specular),
                                     select(same, m.shininess, all.shininess),
                                     select(same, m.reflection, all.reflection),
                                     select(same, m.transmission, all.transmission),
                                     select(same, m.blur, all.blur),
                                     select(same, m.ior, all.ior)};
                          });
        return all;
    }
};

/// The features that `apply_metallic_roughness` handles.
inline constexpr uint metallic_roughness_features = feature_metal | feature_roughness | feature_maps;

/// Turns `metallic` and `roughness` into the terms of Phong's formula, for the hits at i. Returns the weight of metal's
/// tinted mirror.
KERNEL Float apply_metallic_roughness(const MaterialData* materials, const HitSurfaces& surfaces, int i,
                                      MaterialLanes& material) {
    Float metallic = 0;
    Float roughness = 0;
    Mask has_roughness(false);
    for_each_distinct(surfaces.material[i], Mask(true), [&](std::uint32_t index, Mask same) KERNEL_LAMBDA {
        metallic = select(same, materials[index].metallic, metallic);
        roughness = select(same, materials[index].roughness, roughness);
        if ((materials[index].features & feature_roughness) != 0) has_roughness = has_roughness || same;
    });
    if ((surfaces.features & feature_maps) != 0) {
        const MappedValues mapped = surfaces.mapped(i);
        const Float opaque = material.transmission * (1.0F - mapped.transmission);
        metallic *= mapped.metallic;
        roughness *= mapped.roughness;
        material.transmission *= mapped.transmission;
        material.ambient += opaque;
        material.diffuse += opaque;
    }
    const Float metal = metallic * (1.0F - material.reflection);
    const Float polished = metal * polish_of_roughness(roughness);
    const Float dielectric = 1.0F - metallic;
    material.ambient = material.ambient * dielectric + (metal - polished);
    material.diffuse = material.diffuse * dielectric + (metal - polished);
    material.transmission *= dielectric;
    material.specular *= dielectric * select(has_roughness, highlight_of_roughness(roughness), 1);
    material.shininess = select(has_roughness, shininess_of_roughness(roughness), material.shininess);
    material.blur = mix(material.blur, blur_of_roughness(roughness), select(has_roughness, 1, metal));
    return polished;
}

KERNEL_NAMESPACE_END
