#pragma once

#include <stop_token>

#include "minirt/render/render_passes.hpp"

// Each denoiser fills `colour`, which has the size of the passes, and returns false when `stop` cut it short. Whatever
// is not a number in the passes counts as zero.

namespace minirt {

bool apply_fast_filter(const RenderPasses& passes, int samples, Channels3& colour, const std::stop_token& stop);

/// Only for when `has_open_image_denoise()`. Throws if the library reports an error.
bool apply_open_image_denoise(const RenderPasses& passes, Channels3& colour, const std::stop_token& stop);

}  // namespace minirt
