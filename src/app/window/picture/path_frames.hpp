#pragma once

#include "app/window/picture/shot.hpp"
#include "minirt/render/post.hpp"

namespace minirt {

/// Exposes and tone maps a path-traced picture, and gives the pixels of the shot's marked object `mark_bit`.
void tone_map_and_mark(const Shot& shot, const FloatImage& picture, const RenderPasses& passes, Framebuffer& target,
                       const std::stop_token& stop);

/// Path traces the frames of a moving camera: one sample a pixel, denoised together with the frames before.
class PathFrames {
  public:
    /// `earlier_frames` counts those since anything but the camera changed.
    void draw(const Shot& shot, int earlier_frames, Framebuffer& target, const std::stop_token& stop);

  private:
    TemporalDenoiser denoiser_;
    RenderPasses passes_;
    FloatImage picture_;
};

}  // namespace minirt
