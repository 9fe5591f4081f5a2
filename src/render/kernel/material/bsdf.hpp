#ifndef MINIRT_RENDER_KERNEL_MATERIAL_BSDF_HPP
#define MINIRT_RENDER_KERNEL_MATERIAL_BSDF_HPP

// How a surface scatters light in the path tracer: the metallic-roughness model of glTF 2.0's Appendix B, with its
// extensions for specular, transmission and index of refraction, and a mirror. docs/path-tracing.md gives the weights.

#include "render/kernel/material/lobes.hpp"

KERNEL_NAMESPACE_BEGIN

/// A material at one hit. The four weights `opaque`, `metal`, `mirror` and `glass` add up to 1.
struct BsdfInputs {
    Vec3 colour;  ///< Linear.
    Float opaque;
    Float metal;
    Float mirror;
    Float glass;
    Float diffuse;  ///< Scales what lies under the coat.
    Float specular;
    Float ior;
    Float roughness;
    Float mirror_roughness;
};

struct Bsdf {
    ShadingFrame frame;
    Vec3 albedo;  ///< Of the Lambert lobe.

    // A lobe's members are set only if some lane has it. Its chance is that of being sampled.
    bool has_glossy;
    bool has_glass;
    GlossyLobe glossy;
    Vec3 glossy_albedo;
    Float glossy_chance;
    GlassLobe glass;
    Float glass_chance;
};

KERNEL bool is_lambert(Bsdf bsdf) { return !bsdf.has_glossy && !bsdf.has_glass; }

KERNEL Float alpha_of(Float roughness) { return select(square(roughness) < least_alpha, 0.0F, square(roughness)); }

/// The head-on reflectance of a dielectric.
KERNEL Float head_on_reflectance(Float ior) { return square((ior - 1.0F) / (ior + 1.0F)); }

/// What the coat reflects does not reach the Lambert lobe under it.
KERNEL Bsdf with_glossy_lobe(Bsdf bsdf, BsdfInputs material) {
    const Float alpha = alpha_of(material.roughness);
    const ReflectionAlbedo rough = reflection_albedo(alpha, bsdf.frame.cos_view);
    const Float head_on_part = rough.total - rough.grazing;
    const Float f0 = head_on_reflectance(material.ior);
    const Float coat = material.opaque * material.specular;
    const Vec3 metal = (Vec3(1.0F) + material.colour * (1.0F / rough.total - 1.0F)) * material.metal;
    const GlossyLobe lobe = {metal * material.colour + Vec3(coat * f0), metal + Vec3(coat), alpha};
    bsdf.glossy = lobe;
    bsdf.glossy_albedo = lobe.head_on * head_on_part + lobe.grazing * rough.grazing;
    bsdf.albedo = bsdf.albedo * (1.0F - material.specular * (f0 * head_on_part + rough.grazing));
    return bsdf;
}

KERNEL GlassLobe make_glass_lobe(BsdfInputs material, Float cos_view, Float eta, Mask is_thin) {
    // Between two equal media, no microfacet bends a ray.
    const Mask is_invisible = material.glass > 0.0F && !is_thin && abs(eta - 1.0F) < 1e-3F;
    const Float alpha = select(is_invisible, 0.0F, alpha_of(material.mirror_roughness));
    GlassLobe lobe = {material.mirror, material.glass, material.colour, eta, alpha, is_thin};
    const Mask is_rough = alpha > 0.0F;
    if (!any(is_rough && lobe.mirror + lobe.glass > 0.0F)) return lobe;
    const Float reflected = select(is_rough, reflection_albedo(alpha, cos_view).total, 1.0F);
    const Mask bends = is_rough && !is_thin && lobe.glass > 0.0F;
    lobe.mirror = lobe.mirror / reflected;
    lobe.glass = lobe.glass / (any(bends) ? select(bends, glass_albedo(alpha, cos_view, eta), reflected) : reflected);
    return lobe;
}

/// `eta` and `is_thin` matter only for glass.
KERNEL Bsdf make_bsdf(ShadingFrame frame, BsdfInputs material, Float eta, Mask is_thin) {
    // A coat reflects little, but all of it in a few directions.
    const float glossy_preference = 2.0F;
    Bsdf bsdf;
    bsdf.frame = frame;
    bsdf.albedo = material.colour * (material.opaque * material.diffuse);
    bsdf.has_glossy = any(material.metal + material.opaque * material.specular > 0.0F);
    bsdf.has_glass = any(material.mirror + material.glass > 0.0F);
    const GlossyLobe no_gloss = {Vec3(0.0F), Vec3(0.0F), 0.0F};
    bsdf.glossy = no_gloss;
    bsdf.glossy_albedo = Vec3(0.0F);
    if (bsdf.has_glossy) bsdf = with_glossy_lobe(bsdf, material);
    bsdf.glass = make_glass_lobe(material, frame.cos_view, eta, is_thin);
    const Float glossy = glossy_preference * max_component(bsdf.glossy_albedo);
    const Float glass = material.mirror + material.glass;
    const Float per_total = 1.0F / max(max_component(bsdf.albedo) + glossy + glass, 1e-30F);
    bsdf.glossy_chance = glossy * per_total;
    bsdf.glass_chance = glass * per_total;
    return bsdf;
}

KERNEL BsdfValue add_lobe(BsdfValue sum, BsdfValue lobe, Float chance) {
    const BsdfValue result = {sum.value + lobe.value, sum.pdf + lobe.pdf * chance};
    return result;
}

/// Smooth lobes give nothing here, since no direction that is chosen elsewhere is just theirs.
KERNEL BsdfValue eval_bsdf(Bsdf bsdf, Vec3 direction) {
    BsdfValue sum = eval_lambert(bsdf.albedo, bsdf.frame, direction);
    if (is_lambert(bsdf)) return sum;
    sum.pdf = sum.pdf * max(1.0F - bsdf.glossy_chance - bsdf.glass_chance, 0.0F);
    if (bsdf.has_glossy) sum = add_lobe(sum, eval_glossy(bsdf.glossy, bsdf.frame, direction), bsdf.glossy_chance);
    if (any(bsdf.glass_chance * bsdf.glass.alpha > 0.0F))
        sum = add_lobe(sum, eval_glass(bsdf.glass, bsdf.frame, direction), bsdf.glass_chance);
    return sum;
}

KERNEL BsdfSample select_sample(Mask mask, BsdfSample yes, BsdfSample no) {
    const BsdfSample result = {select(mask, yes.direction, no.direction), select(mask, yes.weight, no.weight),
                               select(mask, yes.pdf, no.pdf),
                               (mask && yes.is_transmitted) || (!mask && no.is_transmitted)};
    return result;
}

/// `choice` picks the lobe, and `random` the direction.
KERNEL BsdfSample sample_bsdf(Bsdf bsdf, Float choice, Point2 random) {
    BsdfSample result = sample_lambert(bsdf.albedo, bsdf.frame, random);
    if (is_lambert(bsdf)) return result;
    const Mask is_glass = choice < bsdf.glass_chance;
    const Mask is_glossy = !is_glass && choice < bsdf.glass_chance + bsdf.glossy_chance;
    const Float alpha = select(is_glass, bsdf.glass.alpha, select(is_glossy, bsdf.glossy.alpha, 0.0F));
    const Vec3 microfacet = any(alpha > 0.0F) ? sample_microfacet(alpha, bsdf.frame, random) : bsdf.frame.normal;
    if (any(is_glossy)) result = select_sample(is_glossy, sample_glossy(bsdf.glossy, bsdf.frame, microfacet), result);
    if (any(is_glass)) {
        const Float again = reused(choice, 0.0F, bsdf.glass_chance);
        result = select_sample(is_glass, sample_glass(bsdf.glass, bsdf.frame, microfacet, again), result);
    }

    // Any rough lobe might have given this direction, so all of them count.
    const Mask is_smooth = (is_glass || is_glossy) && alpha <= 0.0F;
    const BsdfValue rough = eval_bsdf(bsdf, result.direction);
    const Float side = dot(result.direction, bsdf.frame.normal);
    const Mask is_valid = rough.pdf > 0.0F && select(result.is_transmitted, -side, side) > 0.0F;
    const Float chance = select(is_smooth, select(is_glass, bsdf.glass_chance, bsdf.glossy_chance), rough.pdf);
    result.weight =
        select(is_smooth || is_valid, select(is_smooth, result.weight, rough.value) * (1.0F / chance), Vec3(0.0F));
    result.pdf = select(is_smooth, 0.0F, rough.pdf);
    return result;
}

/// Smoothing and bumps can tilt a normal so far that a mirror would send the ray into the surface. This tilts it back
/// just enough. Keller and others, "The Iray light transport simulation and rendering system", 2017.
KERNEL Vec3 valid_reflection_normal(Vec3 normal, Vec3 geometric_normal, Vec3 view) {
    const Vec3 mirrored = reflect(-view, normal);
    const Float lift = min(0.5F * dot(view, geometric_normal), 0.02F) - dot(mirrored, geometric_normal);
    const Vec3 lifted = safe_normalize(mirrored + geometric_normal * max(lift, 0.0F));
    return select(lift > 0.0F || dot(view, normal) < 0.0F, safe_normalize(view + lifted), normal);
}

KERNEL_NAMESPACE_END

#endif
