#pragma once

// The one place where the path tracer reads the materials that a stream has hit.

#include "render/kernel/integrator/hit_surfaces.hpp"
#include "render/kernel/material/path_vertex.hpp"

KERNEL_NAMESPACE_BEGIN

/// The features that make a surface more than Lambert's.
inline constexpr uint lobe_features = feature_highlight | feature_reflection | feature_transmission | feature_metal;

/// Calls `use(material, lanes)` for each material that the rays at i have hit, but the plain one.
template <class Use>
KERNEL void for_each_material(const World& world, const HitSurfaces& surfaces, int i, const Use& use) {
    if (surfaces.features == 0) return;
    for_each_distinct(surfaces.material[i], surfaces.material[i] != 0U,
                      [&](std::uint32_t index, Mask same) KERNEL_LAMBDA { use(world.materials[index], same); });
}

KERNEL BsdfInputs bsdf_inputs_at(const World& world, const HitSurfaces& surfaces, int i, Mask is_hit) {
    BsdfInputs at{linear_from_srgb(select(is_hit, surfaces.colour[i], Vec3(0.0F))), 1, 0, 0, 0, 1, 0, 1.5F, 0, 0};
    for_each_material(world, surfaces, i, [&](const MaterialData& material, Mask same) KERNEL_LAMBDA {
        const BsdfInputs own = unmixed_inputs_of(material, at.colour);
        at = {at.colour,
              select(same, own.opaque, at.opaque),
              select(same, own.metal, at.metal),
              select(same, own.mirror, at.mirror),
              select(same, own.glass, at.glass),
              select(same, own.diffuse, at.diffuse),
              select(same, own.specular, at.specular),
              select(same, own.ior, at.ior),
              select(same, own.roughness, at.roughness),
              select(same, own.mirror_roughness, at.mirror_roughness)};
    });
    if ((surfaces.features & feature_maps) != 0) at = with_maps(at, surfaces.mapped(i));
    return with_metal_mixed_in(at);
}

/// The radiance of glowing surfaces.
struct Emission {
    Vec3 light;
    Vec3 glow;  ///< A lamp's own look, which lights nothing.
};

KERNEL Emission emission_at(const World& world, const HitSurfaces& surfaces, int i) {
    Float total = 0;
    Float glow = 0;
    for_each_material(world, surfaces, i, [&](const MaterialData& material, Mask same) KERNEL_LAMBDA {
        total = select(same, material.emission, total);
        glow = select(same, material.glow, glow);
    });
    const Vec3 mapped = (surfaces.features & feature_maps) != 0 ? surfaces.mapped(i).emission : Vec3(0.0F);
    if (!any(total > 0.0F)) return {mapped, Vec3(0.0F)};
    const Vec3 colour = linear_from_srgb(select(total > 0.0F, surfaces.colour[i], Vec3(0.0F)));
    return {colour * (total - glow) + mapped, colour * glow};
}

KERNEL_NAMESPACE_END
