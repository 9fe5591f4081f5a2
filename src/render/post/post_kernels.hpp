#pragma once

#include "minirt/image/framebuffer.hpp"
#include "render/post/filter_state.hpp"
#include "render/post/frame_blend.hpp"

namespace minirt {

/// The way into the picture-finishing code of one instruction set. Each function works on row `y`, and needs the stage
/// before it to have been done for all rows.
struct PostKernels {
    // The fast filter's stages.
    void (*demodulate)(const FilterState& state, int y);
    void (*measure_noise)(const FilterState& state, int y);
    void (*estimate_variance)(const FilterState& state, int y);
    void (*filter)(const FilterState& state, int step, int y);
    void (*remodulate)(const FilterState& state, int y, Channels3& colour);

    // Those of blending a frame with its history.
    void (*compress)(const FrameBlend& blend, int y);
    void (*blend)(const FrameBlend& blend, int y);

    void (*tone_map)(const FloatImage& picture, const RenderPasses& passes, float gain, int y, Framebuffer& target);
};

const PostKernels& current_post_kernels();

}  // namespace minirt
