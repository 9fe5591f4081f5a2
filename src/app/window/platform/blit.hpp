#pragma once

#include <SDL_surface.h>

#include <cstdint>
#include <memory>

#include "minirt/image/framebuffer.hpp"

namespace minirt {

enum class Filter : std::uint8_t { nearest, bilinear };

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

/// A surface that shares the picture's pixels.
Surface surface_over(Framebuffer& picture);

/// Scales the picture to fill `area` of the target.
void blit(const Framebuffer& picture, SDL_Surface& target, SDL_Rect area, Filter filter);

}  // namespace minirt
