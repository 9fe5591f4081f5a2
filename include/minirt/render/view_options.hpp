#pragma once

#include <optional>

#include "minirt/render/view.hpp"

namespace minirt {

/// What the user has asked for. It overrides the scene's `render` line, which overrides the mode's defaults.
struct ViewOptions {
    std::optional<DisplayMode> mode;
    std::optional<int> samples;
    std::optional<int> depth;
    std::optional<double> exposure;
    std::optional<bool> denoises;
    LightMode lights = LightMode::all;
    bool is_transparent = false;
    Device device;
    bool operator==(const ViewOptions&) const = default;
};

/// The view that follows from the options and the scene's `render` line. Its camera is left to the caller.
inline View resolve_view(const ViewOptions& options, const std::optional<RenderSettings>& line) {
    RenderSettings scene = line.value_or(RenderSettings{});
    const DisplayMode mode = options.mode.value_or(scene.mode);
    // Samples and a depth that suit path tracing suit no other mode, nor the other way round.
    if ((mode == DisplayMode::path) != (scene.mode == DisplayMode::path)) scene = {.exposure = scene.exposure};
    return {.samples = options.samples.value_or(scene.samples.value_or(default_samples(mode))),
            .depth = options.depth.value_or(scene.depth.value_or(default_depth(mode))),
            .mode = mode,
            .lights = options.lights,
            .is_transparent = options.is_transparent,
            .denoises = options.denoises.value_or(true),
            .exposure = options.exposure ? options.exposure : scene.exposure,
            .device = options.device};
}

}  // namespace minirt
