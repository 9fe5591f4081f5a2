#pragma once

#include <stop_token>

#include "minirt/render/render_passes.hpp"

namespace minirt {

/// Where the camera sees a shadow catcher, adds the sky behind it, darkened by the fraction of its light that other
/// shapes take away. A picture with alpha gets that much black instead. Returns false when `stop` cut it short.
bool add_caught_shadows(const RenderPasses& passes, int samples, bool denoises, FloatImage& picture,
                        const std::stop_token& stop);

}  // namespace minirt
