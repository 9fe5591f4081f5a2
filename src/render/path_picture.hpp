#pragma once

#include "minirt/render/picture_file.hpp"

// A whole path-traced picture of the target's size. Both return false when `stop` cut it short.

namespace minirt {

/// Linear, with albedo, normal and depth.
bool render_paths(const Renderer& renderer, const View& view, FloatImage& target, const RenderProgress& progress,
                  const std::stop_token& stop);

/// Exposed and tone mapped.
bool render_paths(const Renderer& renderer, const View& view, Framebuffer& target, const RenderProgress& progress,
                  const std::stop_token& stop);

}  // namespace minirt
