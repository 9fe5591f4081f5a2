#ifndef MINIRT_RENDER_PASS_CHANNELS_HPP
#define MINIRT_RENDER_PASS_CHANNELS_HPP

// The channels of `RenderPasses`, by number. A colour or a vector takes three. The numbers are both C++ and GLSL.

#ifdef __cplusplus
#include <array>

#include "minirt/render/render_passes.hpp"

namespace minirt {
#endif

const int pass_colour = 0;
const int pass_emission = 3;
const int pass_albedo = 6;
const int pass_normal = 9;
const int pass_bright_coverage = 12;
const int pass_luminance_squared = 13;
const int pass_depth = 14;
const int pass_bright_emission = 15;
const int pass_alpha = 18;
const int pass_catcher_background = 19;
const int pass_catcher_coverage = 22;
const int pass_catcher_lit = 23;
const int pass_catcher_unshadowed = 24;
const int pass_count = 25;

#ifdef __cplusplus
inline std::array<Channel*, pass_count> channels_of(RenderPasses& passes) {
    std::array<Channel*, pass_count> channels{};
    const auto bind = [&](int first, Channels3& three) {
        for (int n = 0; n < 3; ++n) channels[first + n] = &three.channel[n];
    };
    bind(pass_colour, passes.colour);
    bind(pass_emission, passes.emission);
    bind(pass_bright_emission, passes.bright_emission);
    bind(pass_albedo, passes.albedo);
    bind(pass_normal, passes.normal);
    bind(pass_catcher_background, passes.catcher.background);
    channels[pass_bright_coverage] = &passes.bright_coverage;
    channels[pass_luminance_squared] = &passes.luminance_squared;
    channels[pass_depth] = &passes.depth;
    channels[pass_alpha] = &passes.alpha;
    channels[pass_catcher_coverage] = &passes.catcher.coverage;
    channels[pass_catcher_lit] = &passes.catcher.lit;
    channels[pass_catcher_unshadowed] = &passes.catcher.unshadowed;
    return channels;
}

}  // namespace minirt
#endif

#endif
