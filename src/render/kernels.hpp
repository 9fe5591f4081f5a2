#pragma once

#include <optional>
#include <stop_token>

#include "minirt/render/renderer.hpp"
#include "render/frame.hpp"

namespace minirt {

inline constexpr int tile_size = Band::step;

/// The way into the kernels of one instruction set.
struct Kernels {
    /// Draws the tile whose top left pixel is `corner`.
    void (*draw_tile)(const Frame& frame, glm::ivec2 corner, Framebuffer& target, const std::stop_token& stop);

    /// What the frame's middle ray meets first.
    std::optional<Pick> (*pick)(const Frame& frame);
};

const Kernels& current_kernels();

}  // namespace minirt
