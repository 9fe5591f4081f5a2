#pragma once

#include <array>

#include "minirt/render/heat_map.hpp"
#include "render/kernel/accel/queries.hpp"
#include "render/kernel/shapes/sphere_tracing.hpp"

KERNEL_NAMESPACE_BEGIN

/// Colours each ray of a stream by the steps that its marches took.
inline void shade_steps(const Hits& hits, Vec3Column& radiance) {
    static const std::array<Pixel, hottest_steps + 1> palette = [] {
        std::array<Pixel, hottest_steps + 1> all{};
        for (int steps = 0; steps <= hottest_steps; ++steps) all[steps] = heat_colour(steps);
        return all;
    }();
    for (int i = 0; i < stream_size; i += lanes) {
        const Int heat = gather(palette.data(), to_int(min(hits.steps[i], hottest_steps)));
        radiance.set(i, unpack_colour(select(hits.steps[i] < unconverged, heat, Int(unconverged_colour))));
    }
}

KERNEL_NAMESPACE_END
