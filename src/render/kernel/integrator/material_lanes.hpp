#pragma once

#include "render/kernel/integrator/hit_surfaces.hpp"
#include "render/kernel/material/phong.hpp"

KERNEL_NAMESPACE_BEGIN

/// The material of each hit at i.
KERNEL PhongMaterial phong_materials_at(const MaterialData* materials, const IntColumn& indices, int i) {
    PhongMaterial all = phong_material_of(materials[indices.values[i]]);
    for_each_distinct(indices[i], indices[i] != indices.values[i], [&](std::uint32_t index, Mask same) KERNEL_LAMBDA {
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

/// Turns `metallic` and `roughness` into the terms of Phong's formula, for the hits at i. Returns the weight of metal's
/// tinted mirror.
KERNEL Float apply_metallic_roughness(const MaterialData* materials, const HitSurfaces& surfaces, int i,
                                      PhongMaterial& material) {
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
        metallic *= mapped.metallic;
        roughness *= mapped.roughness;
        material = with_transmission_scaled(material, mapped.transmission);
    }
    material = with_metallic_roughness(material, metallic, roughness, has_roughness);
    return metal_mirror_weight(material, metallic, roughness);
}

KERNEL_NAMESPACE_END
