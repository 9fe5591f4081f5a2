#pragma once

#include <glm/vec2.hpp>

#include "app/window/platform/blit.hpp"

namespace minirt {

Framebuffer enlarged(const Framebuffer& picture, glm::ivec2 size, Filter filter);

/// Mixes `weight` of `other`, which has the same size, into the picture's colours. Its marks stay.
void blend_in(Framebuffer& picture, const Framebuffer& other, double weight);

}  // namespace minirt
