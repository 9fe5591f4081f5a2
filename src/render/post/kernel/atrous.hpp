#pragma once

// One pass of the fast filter: each pixel is averaged with eight others, `step` away. A neighbour's weight sets the
// bias that it would bring against the noise that it would remove, so the filter does less as samples are added.
// The constants were fitted to the error in the benchmark's scenes.

#include "render/post/filter_state.hpp"
#include "render/post/kernel/pixels.hpp"

KERNEL_NAMESPACE_BEGIN

// How unlike two surfaces are, for each squared difference in their guides. A difference in normals counts 1.
inline constexpr float lightness_weight = 0.5F;
inline constexpr float depth_weight = 300.0F;
inline constexpr float max_depth_distance = 2.0F;

// The squared bias to expect from a neighbour, for each unit of:
inline constexpr float luminance_bias = 0.11F;  ///< The squared difference in luminance.
inline constexpr float surface_bias = 0.07F;    ///< How unlike the surfaces are, times the squared luminance.
inline constexpr float distance_bias = 1e-5F;   ///< The step, times the squared luminance.

/// Unlike surfaces are kept apart by this much, however noisy they are.
inline constexpr float surface_separation = 0.2F;

inline constexpr float side_weight = 0.9F;
inline constexpr float corner_weight = 0.5F;

/// A vector of pixels as the filter compares them.
struct FilterPixels {
    Vec3 colour;
    Float variance;
    Vec3 normal;
    Float lightness;
    Float log_depth;

    KERNEL FilterPixels(const FilterState& state, std::ptrdiff_t at)
        : colour(load_planes(state.source.colour, at)),
          variance(load(state.source.variance + at)),
          normal(load_planes(state.normal, at)),
          lightness(load(state.lightness + at)),
          log_depth(load(state.log_depth + at)) {}
};

/// From 0 to 1. `rise` is how much deeper the neighbour would be if it were on the same plane.
KERNEL Float neighbour_weight(const FilterPixels& own, const FilterPixels& other, Float rise, float step) {
    constexpr float least_root = 1e-4F;  // Keeps products of weights from being denormal, which is slow.
    const Vec3 turn = other.normal - own.normal;
    const Float depth_distance = min(depth_weight * square(other.log_depth - own.log_depth - rise), max_depth_distance);
    const Float unlikeness =
        dot(turn, turn) + lightness_weight * square(other.lightness - own.lightness) + depth_distance;
    const Float own_level = luminance(own.colour);
    const Float level = luminance(other.colour);
    const Float bias = luminance_bias * square(level - own_level) +
                       (surface_bias * unlikeness + distance_bias * step) * square(level + own_level);
    const Float noise = own.variance + other.variance;
    return square(max(noise / (noise * (1.0F + surface_separation * unlikeness) + bias), least_root));
}

/// The change in log depth from one pixel to the next. It is the gentler of the two sides, as the other may be an edge.
KERNEL Float depth_slope(const float* at, std::ptrdiff_t before, std::ptrdiff_t after) {
    const Float behind = load(at) - load(at - before);
    const Float ahead = load(at + after) - load(at);
    return select(abs(behind) < abs(ahead), behind, ahead);
}

KERNEL_NOINLINE void filter_row(const FilterState& state, int step, int y) {
    const std::ptrdiff_t up = y > 0 ? state.planes.stride() : 0;
    const std::ptrdiff_t down = y + 1 < state.passes.height ? state.planes.stride() : 0;
    const auto distance = static_cast<float>(step);
    for (int x = 0; x < state.planes.stride(); x += lanes) {
        const std::ptrdiff_t at = state.planes.offset(x, y);
        const FilterPixels own(state, at);
        const Float rise_across = depth_slope(state.log_depth + at, 1, 1) * distance;
        const Float rise_down = depth_slope(state.log_depth + at, up, down) * distance;
        Vec3 colour = own.colour;
        Float variance = own.variance;
        Float total = 1.0F;
        for_each_neighbour(state.passes, x, y, step, [&](int dx, int dy, Mask is_inside) KERNEL_LAMBDA {
            if (dx == 0 && dy == 0) return;
            const FilterPixels other(state, at + state.planes.offset(dx * step, dy * step));
            const Float rise = rise_across * static_cast<float>(dx) + rise_down * static_cast<float>(dy);
            const Float weight = neighbour_weight(own, other, rise, distance) *
                                 select(is_inside, dx != 0 && dy != 0 ? corner_weight : side_weight, 0.0F);
            colour = colour + other.colour * weight;
            variance += other.variance * weight * weight;
            total += weight;
        });
        const Float scale = 1.0F / total;
        store_planes(state.target.colour, at, colour * scale);
        store(state.target.variance + at, variance * scale * scale);
    }
}

KERNEL_NAMESPACE_END
