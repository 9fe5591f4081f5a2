#pragma once

#include <SDL_video.h>

#include <glm/vec2.hpp>
#include <optional>

namespace minirt {

/// Where the pointer is in the window, even while another program has grabbed it. Nothing if this is not X11.
std::optional<glm::ivec2> x11_pointer(SDL_Window* window);

}  // namespace minirt
