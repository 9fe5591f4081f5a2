#ifndef MINIRT_RENDER_KERNEL_MATERIAL_LOBES_HPP
#define MINIRT_RENDER_KERNEL_MATERIAL_LOBES_HPP

// The ways in which a surface scatters light, each on its own. bsdf.hpp puts them together.

#include "render/kernel/material/albedo_tables.hpp"

KERNEL_NAMESPACE_BEGIN

/// What a surface does with light from one direction.
struct BsdfValue {
    Vec3 value;  ///< The BSDF times the cosine.
    Float pdf;   ///< With which sampling picks that direction.
};

struct BsdfSample {
    Vec3 direction;
    Vec3 weight;  ///< The value over the pdf. It is zero where there is no ray.
    Float pdf;    ///< Zero for a smooth surface, which sends the ray one way only.
    Mask is_transmitted;
};

KERNEL BsdfValue eval_lambert(Vec3 albedo, ShadingFrame frame, Vec3 direction) {
    const Float pdf = max(dot(frame.normal, direction), 0.0F) * (1.0F / pi);
    const BsdfValue result = {albedo * pdf, pdf};
    return result;
}

KERNEL BsdfSample sample_lambert(Vec3 albedo, ShadingFrame frame, Point2 random) {
    const Vec3 direction = sample_cosine_hemisphere(frame.normal, random);
    const BsdfSample result = {direction, albedo, max(eval_lambert(albedo, frame, direction).pdf, 1e-9F), Mask(false)};
    return result;
}

/// Metal, or a dielectric coat.
struct GlossyLobe {
    Vec3 head_on;  ///< The reflectance there.
    Vec3 grazing;
    Float alpha;
};

KERNEL Vec3 reflectance_of(GlossyLobe lobe, Float cosine) {
    return mix(lobe.head_on, lobe.grazing, schlick_weight(cosine));
}

KERNEL BsdfValue eval_glossy(GlossyLobe lobe, ShadingFrame frame, Vec3 direction) {
    const Float cosine = dot(frame.normal, direction);
    const Vec3 microfacet = safe_normalize(frame.view + direction);
    const Float pdf = select(cosine > 0.0F, ggx_reflection_pdf(lobe.alpha, frame, microfacet), 0.0F);
    const Float fraction = pdf * ggx_unshadowed(lobe.alpha, frame, max(cosine, 0.0F));
    const BsdfValue result = {reflectance_of(lobe, dot(frame.view, microfacet)) * fraction, pdf};
    return result;
}

/// The weight is set only for a smooth surface, and the pdf not at all.
KERNEL BsdfSample sample_glossy(GlossyLobe lobe, ShadingFrame frame, Vec3 microfacet) {
    const BsdfSample result = {reflect(-frame.view, microfacet), reflectance_of(lobe, frame.cos_view), 0.0F,
                               Mask(false)};
    return result;
}

/// A mirror and glass, which share their microfacets. Both weights include their compensation for roughness.
struct GlassLobe {
    Float mirror;
    Float glass;
    Vec3 tint;
    Float eta;
    Float alpha;
    Mask is_thin;  ///< It has no inside, so what passes through is a mirror image of what is reflected.
};

/// The part of a lobe's weight that a microfacet at this cosine lets through.
KERNEL Float transmitted_weight(GlassLobe lobe, Float cosine) {
    cosine = clamp(cosine, 1e-6F, 1.0F);
    return lobe.glass * (1.0F - fresnel_dielectric(cosine, refracted_cosine(cosine, lobe.eta), lobe.eta));
}

KERNEL_NOINLINE BsdfValue eval_glass(GlassLobe lobe, ShadingFrame frame, Vec3 direction) {
    const Float cosine = dot(frame.normal, direction);
    const Mask is_transmitted = cosine < 0.0F;
    const Mask is_bent = is_transmitted && !lobe.is_thin;
    const Vec3 upwards = direction - frame.normal * (2.0F * min(cosine, 0.0F));
    const Vec3 sum = select(is_bent, frame.view * lobe.eta + direction, frame.view + upwards);
    const Vec3 microfacet = safe_normalize(sum) * copy_sign(1.0F, dot(sum, frame.normal));
    const Float cos_in = dot(frame.view, microfacet);
    const Float cos_out = -dot(direction, microfacet);
    // Refraction packs the microfacets' normals into directions more tightly than reflection does.
    const Float jacobian = 4.0F * max(cos_in, 0.0F) * max(cos_out, 0.0F) / max(dot(sum, sum), 1e-12F);
    const Float density = ggx_reflection_pdf(lobe.alpha, frame, microfacet) * select(is_bent, jacobian, 1.0F);

    const Float total = lobe.mirror + lobe.glass;
    const Float through = transmitted_weight(lobe, cos_in);
    const Float share = density * select(is_transmitted, through, total - through);
    const BsdfValue result = {
        select(is_transmitted, lobe.tint, Vec3(1.0F)) * (share * ggx_unshadowed(lobe.alpha, frame, abs(cosine))),
        share / max(total, 1e-30F)};
    return result;
}

/// The weight is set only for a smooth surface, and the pdf not at all.
KERNEL BsdfSample sample_glass(GlassLobe lobe, ShadingFrame frame, Vec3 microfacet, Float random) {
    const Float cosine = clamp(dot(frame.view, microfacet), 1e-6F, 1.0F);
    const Float total = lobe.mirror + lobe.glass;
    const Mask is_transmitted = random * total < transmitted_weight(lobe, cosine);
    const Vec3 mirrored = reflect(-frame.view, microfacet);
    const Vec3 bent =
        refracted_direction(-frame.view, microfacet, cosine, refracted_cosine(cosine, lobe.eta), lobe.eta);
    const BsdfSample result = {
        select(is_transmitted, select(lobe.is_thin, reflect(mirrored, frame.normal), bent), mirrored),
        select(is_transmitted, lobe.tint, Vec3(1.0F)) * total, 0.0F, is_transmitted};
    return result;
}

KERNEL_NAMESPACE_END

#endif
