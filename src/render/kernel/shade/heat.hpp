#pragma once

#include <array>

#include "minirt/render/heat_map.hpp"
#include "render/kernel/trace/goals.hpp"
#include "render/kernel/trace/march.hpp"

MINIRT_KERNEL_BEGIN

/// Colours each ray of a bundle by the steps that its marches took.
inline void paint_heat_map(const Hits& hits, Vectors& colours) {
    static const std::array<Pixel, hottest_steps + 1> palette = [] {
        std::array<Pixel, hottest_steps + 1> all{};
        for (int steps = 0; steps <= hottest_steps; ++steps) all[steps] = heat_colour(steps);
        return all;
    }();
    for (int i = 0; i < bundle_size; i += lanes) {
        const Int heat = gather(palette.data(), to_int(min(hits.steps[i], hottest_steps)));
        colours.set(i, unpack_colour(select(hits.steps[i] < unconverged, heat, Int(unconverged_colour))));
    }
}

MINIRT_KERNEL_END
