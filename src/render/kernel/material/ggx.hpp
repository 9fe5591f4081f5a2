#ifndef MINIRT_RENDER_KERNEL_MATERIAL_GGX_HPP
#define MINIRT_RENDER_KERNEL_MATERIAL_GGX_HPP

// A rough surface as tiny mirrors, whose normals follow the GGX distribution and which hide each other as Smith's model
// says. Walter and others, "Microfacet models for refraction through rough surfaces", 2007.

#include "render/kernel/core/sampling.hpp"

KERNEL_NAMESPACE_BEGIN

/// A surface with a smaller alpha is smooth, and scatters a ray in just one direction.
const float least_alpha = 1e-3F;

/// A surface as one ray sees it.
struct ShadingFrame {
    Vec3 normal;
    Vec3 view;  ///< Back along the ray.
    Float cos_view;
};

KERNEL ShadingFrame make_shading_frame(Vec3 normal, Vec3 view) {
    const ShadingFrame frame = {normal, view, clamp(dot(normal, view), 1e-5F, 1.0F)};
    return frame;
}

/// D: the density of the microfacets that have this normal.
KERNEL Float ggx_distribution(Float alpha, Vec3 normal, Vec3 microfacet) {
    // The sine is measured, since the cosine would round to 1 in a narrow lobe.
    const Vec3 aside = perpendicular_part(microfacet, normal);
    const Float spread = dot(aside, aside) + square(alpha * dot(normal, microfacet));
    return square(alpha / max(spread, 1e-12F)) * (1.0F / pi);
}

/// The cosine times 1 + 2 Lambda, in Smith's terms.
KERNEL Float smith_root(Float alpha, Float cosine) { return sqrt(mix(cosine * cosine, 1.0F, alpha * alpha)); }

/// G2 / G1: of the microfacets that the ray sees, the fraction that are also seen at this cosine to the normal.
/// Heitz, "Understanding the masking-shadowing function in microfacet-based BRDFs", 2014.
KERNEL Float ggx_unshadowed(Float alpha, ShadingFrame frame, Float cosine) {
    const Float root = smith_root(alpha, frame.cos_view);
    return cosine * (root + frame.cos_view) / max(root * cosine + smith_root(alpha, cosine) * frame.cos_view, 1e-30F);
}

/// The normal of the microfacet that the ray hits.
/// Dupuy and Benyoub, "Sampling visible GGX normals with spherical caps", 2023.
KERNEL Vec3 sample_microfacet(Float alpha, ShadingFrame frame, Point2 random) {
    const Vec3 normal = frame.normal;
    const Vec3 stretched = safe_normalize(perpendicular_part(frame.view, normal) * alpha + normal * frame.cos_view);
    const Vec3 halfway = stretched + sample_spherical_cap(normal, 1.0F + dot(stretched, normal), random);
    return safe_normalize(perpendicular_part(halfway, normal) * alpha + normal * max(dot(halfway, normal), 1e-6F));
}

/// The pdf of the ray's reflection in such a microfacet.
KERNEL Float ggx_reflection_pdf(Float alpha, ShadingFrame frame, Vec3 microfacet) {
    return 0.5F * ggx_distribution(alpha, frame.normal, microfacet) /
           (frame.cos_view + smith_root(alpha, frame.cos_view));
}

/// How much of the way from its head-on value to its grazing one a reflectance has gone, by Schlick's approximation.
KERNEL Float schlick_weight(Float cosine) {
    const Float rest = clamp(1.0F - cosine, 0.0F, 1.0F);
    return square(square(rest)) * rest;
}

KERNEL_NAMESPACE_END

#endif
