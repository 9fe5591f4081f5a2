#ifndef MINIRT_RENDER_KERNEL_MATERIAL_PATH_VERTEX_HPP
#define MINIRT_RENDER_KERNEL_MATERIAL_PATH_VERTEX_HPP

// From a material to the path tracer's `Bsdf`, and what a path needs to know of that.

#include "render/kernel/material/bsdf.hpp"
#include "render/kernel/material/texture_map.hpp"

KERNEL_NAMESPACE_BEGIN

/// `metal` is still the material's `metallic`, and the other weights have not made room for it.
KERNEL BsdfInputs unmixed_inputs_of(MaterialData m, Vec3 linear_colour) {
    const BsdfInputs inputs = {linear_colour,
                               m.ambient,
                               m.metallic,
                               m.reflection,
                               m.transmission,
                               m.ambient > 0.0F ? m.diffuse / m.ambient : 1.0F,
                               m.specular < 1.0F ? m.specular : 1.0F,
                               m.ior,
                               m.roughness,
                               m.mirror_roughness};
    return inputs;
}

KERNEL BsdfInputs with_maps(BsdfInputs unmixed, MappedValues mapped) {
    unmixed.metal *= mapped.metallic;
    unmixed.roughness *= mapped.roughness;
    unmixed.mirror_roughness *= mapped.roughness;
    unmixed.opaque += unmixed.glass * (1.0F - mapped.transmission);
    unmixed.glass *= mapped.transmission;
    return unmixed;
}

KERNEL BsdfInputs with_metal_mixed_in(BsdfInputs unmixed) {
    unmixed.glass *= 1.0F - unmixed.metal;
    unmixed.opaque *= 1.0F - unmixed.metal;
    unmixed.metal *= 1.0F - unmixed.mirror;
    return unmixed;
}

/// Clear glass in the lanes of `mask`, for a hit that has the same glass on both sides.
KERNEL BsdfInputs without_surface(Mask mask, BsdfInputs material) {
    material.colour = select(mask, Vec3(1.0F), material.colour);
    material.glass = select(mask, 1.0F, material.glass);
    material.opaque = select(mask, 0.0F, material.opaque);
    material.metal = select(mask, 0.0F, material.metal);
    material.mirror = select(mask, 0.0F, material.mirror);
    material.specular = select(mask, 0.0F, material.specular);
    material.mirror_roughness = select(mask, 0.0F, material.mirror_roughness);
    return material;
}

/// How many surfaces a ray that was aimed at a source of light may cross without bending.
const int max_straight_crossings = 16;

/// What glass leaves of such a ray, and the solid angle over which its roughness would have spread it.
KERNEL Vec3 straight_transmittance(BsdfInputs material) {
    return material.colour * (material.glass * (1.0F - head_on_reflectance(material.ior)));
}

KERNEL Float spread_by_glass(BsdfInputs material, Mask is_thin) {
    return pi * square(alpha_of(material.mirror_roughness) * select(is_thin, 2.0F, material.ior - 1.0F));
}

/// A smooth surface cannot mirror a point, so `specular` shows lights there as a coat does. For a BSDF that
/// `has_glass`.
KERNEL GlossyLobe highlight_of(Bsdf bsdf, BsdfInputs material) {
    const Float shine = select(bsdf.glass.alpha > 0.0F, 0.0F, material.specular * (material.mirror + material.glass));
    const GlossyLobe lobe = {Vec3(shine * head_on_reflectance(material.ior)), Vec3(shine),
                             alpha_of(material.roughness)};
    return lobe;
}

KERNEL Mask has_rough_glass(Bsdf bsdf) {
    return bsdf.has_glass ? bsdf.glass.glass * bsdf.glass.alpha > 0.0F : Mask(false);
}

/// Whether light from a direction that was chosen elsewhere can count at all.
KERNEL Mask responds_to_direct_light(Bsdf bsdf) {
    if (is_lambert(bsdf)) return max_component(bsdf.albedo) > 0.0F;
    return max_component(bsdf.albedo) + bsdf.glossy_chance * bsdf.glossy.alpha + bsdf.glass_chance * bsdf.glass.alpha >
           0.0F;
}

/// The normal by which to choose an emitter. It is zero where light counts from behind too.
KERNEL Vec3 lit_side(Bsdf bsdf) { return select(has_rough_glass(bsdf), Vec3(0.0F), bsdf.frame.normal); }

/// Whether a denoiser is better guided by what a surface mirrors, or lets through, than by the surface itself.
KERNEL Mask is_mostly_smooth(Bsdf bsdf) {
    if (is_lambert(bsdf)) return Mask(false);
    const Float glossy = select(bsdf.glossy.alpha > 0.0F, 0.0F, max_component(bsdf.glossy_albedo));
    const Float glass = select(bsdf.glass.alpha > 0.0F, 0.0F, bsdf.glass.mirror + bsdf.glass.glass);
    return glossy + glass >
           0.5F * (max_component(bsdf.albedo + bsdf.glossy_albedo) + bsdf.glass.mirror + bsdf.glass.glass);
}

/// The colour of a surface, less that of the lobes through which its paths go on in search of guides.
KERNEL Vec3 guide_albedo(Bsdf bsdf) {
    if (is_lambert(bsdf)) return bsdf.albedo;
    const Mask is_opaque = !is_mostly_smooth(bsdf);
    const Vec3 glass = min(bsdf.glass.tint * bsdf.glass.glass + Vec3(bsdf.glass.mirror), Vec3(1.0F));
    return bsdf.albedo + select(is_opaque || bsdf.glossy.alpha > 0.0F, bsdf.glossy_albedo, Vec3(0.0F)) +
           select(is_opaque || bsdf.glass.alpha > 0.0F, glass, Vec3(0.0F));
}

/// A path's flags.
const uint has_scattered = 1U;    ///< It has left a surface that is not smooth.
const uint wants_guides = 2U;     ///< It has yet to give its pixel an albedo and a normal.
const uint is_lit_by_lamps = 4U;  ///< It has had the lamps' light, so their glow would count twice.

KERNEL Int flags_after_bounce(Int flags, Bsdf bsdf, BsdfSample bounce) {
    const Mask is_smooth = bounce.pdf <= 0.0F;
    const Int scattered =
        select(bounce.is_transmitted, (flags & is_lit_by_lamps) | has_scattered, Int(has_scattered | is_lit_by_lamps));
    flags = select(is_smooth, flags, scattered);
    return any(is_smooth) ? select(is_mostly_smooth(bsdf), flags, flags & ~wants_guides) : flags;
}

KERNEL_NAMESPACE_END

#endif
