#ifndef MINIRT_RENDER_KERNEL_CORE_SAMPLING_HPP
#define MINIRT_RENDER_KERNEL_CORE_SAMPLING_HPP

// From points of the unit square to directions. A pdf is a probability for each unit of solid angle.

#include "render/kernel/core/sampler.hpp"

KERNEL_NAMESPACE_BEGIN

/// The greatest float under 1.
const float almost_one = 0.99999994F;

/// To the square from -1 to 1.
KERNEL Point2 centred(Point2 random) {
    const Point2 point = {2.0F * random.u - 1.0F, 2.0F * random.v - 1.0F};
    return point;
}

/// A random number that fell between `start` and `start + width` is a fresh one within that part.
KERNEL Float reused(Float random, Float start, Float width) {
    return clamp((random - start) / max(width, 1e-30F), 0.0F, almost_one);
}

/// The pdf is the cosine to `normal`, over pi.
KERNEL Vec3 sample_cosine_hemisphere(Vec3 normal, Point2 random) {
    const Point2 p = square_to_disk(centred(random));
    return from_tangent_plane(normal, p.u, p.v) + normal * sqrt(max(1.0F - p.u * p.u - p.v * p.v, 1e-8F));
}

/// Evenly over the cap of the unit sphere about `axis` that is `height` high. A height of 2 is the whole sphere.
KERNEL Vec3 sample_spherical_cap(Vec3 axis, Float height, Point2 random) {
    const Point2 p = square_to_disk(centred(random));
    const Float drop = height * (p.u * p.u + p.v * p.v);
    const Float scale = safe_sqrt(height * (2.0F - drop));
    return from_tangent_plane(axis, p.u * scale, p.v * scale) + axis * (1.0F - drop);
}

KERNEL Float spherical_cap_pdf(Float height) { return (0.5F / pi) / height; }

/// The weight of a sample that had `pdf`, where another technique would have found it with `other`.
/// Veach and Guibas, "Optimally combining sampling techniques for Monte Carlo rendering", 1995.
KERNEL Float power_heuristic(Float pdf, Float other) { return 1.0F / (1.0F + square(other / max(pdf, 1e-30F))); }

KERNEL_NAMESPACE_END

#endif
