#pragma once

#include <SDL_surface.h>

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <span>

#include "minirt/image/framebuffer.hpp"

namespace minirt {

enum class Filter : std::uint8_t { nearest, bilinear };

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

/// A surface that shares the picture's pixels.
Surface surface_over(Framebuffer& picture);

/// Scales the picture to fill `area` of the target.
void blit(const Framebuffer& picture, SDL_Surface& target, SDL_Rect area, Filter filter);

struct ScreenLine {
    glm::vec2 from;
    glm::vec2 to;
    Pixel colour;
    int width;  ///< In pixels. One that is wider than 1 gets a dark edge.
};

void draw_lines(std::span<const ScreenLine> lines, SDL_Surface& target);

}  // namespace minirt
