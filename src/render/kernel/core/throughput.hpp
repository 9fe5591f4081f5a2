#ifndef MINIRT_RENDER_KERNEL_CORE_THROUGHPUT_HPP
#define MINIRT_RENDER_KERNEL_CORE_THROUGHPUT_HPP

// When a path is too faint or too long to go on, and when its light is too bright.

#include "render/kernel/core/maths.hpp"

KERNEL_NAMESPACE_BEGIN

/// In the Whitted integrator, a ray with less throughput ends. The throughputs never add up to more than 1, so a sample
/// has at most 1,024 rays at each depth.
const float least_throughput = 1.0F / 1024.0F;

/// How many surfaces with the same glass on both sides a path may cross, beyond its bounces.
const int max_false_hits = 256;

/// Glass splits a ray in two only if both get this much. The error is under one level in 255. Overlapping glass has
/// many more such splits, so it takes more care.
KERNEL float least_split_throughput(bool has_overlapping_glass) {
    return has_overlapping_glass ? least_throughput : 1.0F / 256.0F;
}

/// Where one part of a ray with this throughput would get too little, the other takes it all, so no light is lost.
KERNEL Float split_reflectance(Float reflectance, Float throughput, float least_split) {
    return select(min(reflectance, 1.0F - reflectance) * throughput < least_split, round(reflectance), reflectance);
}

/// How likely a path is to go on. Ending faint ones at random, and brightening the others to match, is called Russian
/// roulette.
KERNEL Float survival_chance(Float throughput) {
    const float least_safe_throughput = 0.25F;
    return min(sqrt(throughput * (1.0F / least_safe_throughput)), 1.0F);
}

/// The same hue, with no channel over `limit`.
KERNEL Vec3 limited_to(Vec3 radiance, float limit) { return radiance * (limit / max(max_component(radiance), limit)); }

/// A ray that was aimed with `pdf` brings `light`. This is the share of it that `limit` would take from a bounce the
/// same way. Rough glass spreads a source out over a solid angle, which dims it.
KERNEL Float share_over_limit(Vec3 light, float limit, Float pdf, Float bounce_pdf, Float spread) {
    const Float bounced = max_component(light) * pdf;
    const Float most = limit * bounce_pdf * (1.0F + pdf * spread);
    return select(bounced > most, 1.0F - most / bounced, 0.0F);
}

KERNEL_NAMESPACE_END

#endif
