// Compiled once for each instruction set.

#include "render/post/kernel/atrous.hpp"
#include "render/post/kernel/blend_frames.hpp"
#include "render/post/kernel/irradiance.hpp"
#include "render/post/kernel/tone_map.hpp"
#include "render/post/post_kernels.hpp"

namespace minirt::HWY_NAMESPACE {

extern const PostKernels post_kernels{demodulate_row, measure_noise_row, estimate_variance_row,
                                      filter_row,     remodulate_row,    compress_row,
                                      blend_row,      tone_map_row};

}  // namespace minirt::HWY_NAMESPACE
