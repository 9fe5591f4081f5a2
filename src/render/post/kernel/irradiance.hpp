#pragma once

// The fast filter's first and last stages. It works on irradiance: the colour, less what is emitted, over the albedo.
// Textures and the sky are thus put back as sharp as they were.

#include <cmath>

#include "render/post/filter_state.hpp"
#include "render/post/kernel/pixels.hpp"

KERNEL_NAMESPACE_BEGIN

/// It is added to the albedo, so that black can be divided by.
inline constexpr float albedo_floor = 0.04F;

/// The weight of each pixel beside the middle one, when variance is averaged over 3x3.
inline constexpr float variance_spread = 0.3F;

/// The variance of a pixel's samples also counts the detail within it, which is not noise. So it is not believed when
/// it is more than this many times what the differences between pixels suggest.
inline constexpr float max_variance_ratio = 6.0F;

/// A few samples may agree by chance, so this much of the variance between pixels, over their count, is added.
inline constexpr float spatial_variance_weight = 1.0F;

/// Stratified samples converge faster than independent ones. Past this many, their variance is taken to be less by the
/// square root of their count, as it is at an edge.
inline constexpr float stratified_samples = 8.0F;

/// A vector of pixels, taken apart.
struct PixelParts {
    Vec3 emitted;
    Vec3 reflected;
    Vec3 albedo;

    KERNEL PixelParts(const RenderPasses& passes, const PixelRun& pixels)
        : emitted(passes.emission.empty() ? Vec3(0.0F) : pixels.read_radiance(passes.emission)),
          reflected(max(pixels.read_radiance(passes.colour) - emitted, Vec3(0.0F))),
          albedo(sanitize(pixels.read(passes.albedo), 0, 2)) {}
};

/// Fills the guides and `source.colour`, and leaves in `target.variance` that of the mean of each pixel's samples.
KERNEL_NOINLINE void demodulate_row(const FilterState& state, int y) {
    const RenderPasses& passes = state.passes;
    const float per_sample = 1 / static_cast<float>(std::max(state.samples - 1, 1));
    for (int x = 0; x < state.planes.stride(); x += lanes) {
        const PixelRun pixels(passes, x, y);
        const std::ptrdiff_t at = state.planes.offset(x, y);
        const PixelParts parts(passes, pixels);
        const Vec3 albedo = parts.albedo + Vec3(albedo_floor);
        const Vec3 light = parts.reflected;
        store_planes(state.source.colour, at, {light.x / albedo.x, light.y / albedo.y, light.z / albedo.z});
        store_planes(state.normal, at, sanitize(pixels.read(passes.normal), -1, 1));
        store(state.lightness + at, sqrt(luminance(albedo)));
        store(state.log_depth + at, log(sanitize(pixels.read(passes.depth), 0, max_depth) + min_depth));
        if (passes.luminance_squared.empty()) continue;
        const Float squared = sanitize(pixels.read(passes.luminance_squared), 0, max_radiance * max_radiance);
        const Float variance = max(squared - square(luminance(light)), 0.0F) * per_sample;
        store(state.target.variance + at, variance / square(luminance(albedo)));
    }
}

/// Estimates each pixel's variance from its neighbours, with a mask that gradients and straight edges cancel in.
/// Immerkær, "Fast noise variance estimation", 1996.
KERNEL_NOINLINE void measure_noise_row(const FilterState& state, int y) {
    for (int x = 0; x < state.planes.stride(); x += lanes) {
        const std::ptrdiff_t at = state.planes.offset(x, y);
        const Float middle = luminance(load_planes(state.source.colour, at));
        Float sum = 0.0F;
        for_each_neighbour(state.passes, x, y, 1, [&](int dx, int dy, Mask is_inside) KERNEL_LAMBDA {
            const Float other = luminance(load_planes(state.source.colour, at + state.planes.offset(dx, dy)));
            sum += select(is_inside, other - middle, 0.0F) * (dx != 0 && dy != 0 ? 1.0F : -2.0F);
        });
        store(state.spatial_variance + at, sum * sum * (1.0F / 36));
    }
}

/// Combines the two estimates over 3x3 pixels, into `source.variance`.
KERNEL_NOINLINE void estimate_variance_row(const FilterState& state, int y) {
    constexpr float least_variance = 1e-18F;
    const bool has_sample_variance = state.samples > 1 && !state.passes.luminance_squared.empty();
    const float* sample_variance = has_sample_variance ? state.target.variance : state.spatial_variance;
    const auto samples = static_cast<float>(state.samples);
    const float scale = has_sample_variance ? 1 / std::sqrt(1 + samples / stratified_samples) : 1;
    for (int x = 0; x < state.planes.stride(); x += lanes) {
        Float sampled = 0.0F;
        Float spatial = 0.0F;
        for_each_neighbour(state.passes, x, y, 1, [&](int dx, int dy, Mask is_inside) KERNEL_LAMBDA {
            const std::ptrdiff_t at = state.planes.offset(x + dx, y + dy);
            const Float weight =
                select(is_inside, (dx != 0 ? variance_spread : 1) * (dy != 0 ? variance_spread : 1), 0);
            sampled += weight * load(sample_variance + at);
            spatial += weight * load(state.spatial_variance + at);
        });
        const Float variance = min(sampled, max_variance_ratio * spatial) + spatial_variance_weight / samples * spatial;
        const float total_weight = (1 + 2 * variance_spread) * (1 + 2 * variance_spread);
        store(state.source.variance + state.planes.offset(x, y), variance * (scale / total_weight) + least_variance);
    }
}

KERNEL_NOINLINE void remodulate_row(const FilterState& state, int y, Channels3& colour) {
    for (int x = 0; x < state.passes.width; x += lanes) {
        const PixelRun pixels(state.passes, x, y);
        const PixelParts parts(state.passes, pixels);
        const Vec3 irradiance = load_planes(state.source.colour, state.planes.offset(x, y));
        const Mask reflects = max_component(parts.albedo + parts.reflected) > 0.0F;
        const Vec3 reflected = irradiance * (parts.albedo + Vec3(albedo_floor));
        pixels.write(colour, select(reflects, parts.emitted + reflected, parts.emitted));
    }
}

KERNEL_NAMESPACE_END
