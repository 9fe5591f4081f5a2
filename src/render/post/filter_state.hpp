#pragma once

#include "minirt/render/render_passes.hpp"
#include "render/post/planes.hpp"

namespace minirt {

/// The light that reaches each pixel's surface, which is smooth even across a texture, and the variance of its
/// luminance.
struct Irradiance {
    std::array<float*, 3> colour;
    float* variance;
};

/// What the stages of the fast filter share.
struct FilterState {
    const RenderPasses& passes;  ///< Its emission and squared luminance may be empty.
    int samples;

    Planes planes{passes.width, passes.height, 14};
    std::array<float*, 3> normal = planes.take3();
    float* lightness = planes.take();  ///< The square root of the albedo's luminance.
    float* log_depth = planes.take();
    float* spatial_variance = planes.take();
    Irradiance source{planes.take3(), planes.take()};
    Irradiance target{planes.take3(), planes.take()};
};

}  // namespace minirt
