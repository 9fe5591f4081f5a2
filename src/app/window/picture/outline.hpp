#pragma once

#include "minirt/image/framebuffer.hpp"

namespace minirt {

inline constexpr Pixel outline_colour = 0xFFA733;

/// In pixels, for a picture of this width.
int outline_thickness(const Framebuffer& picture);

/// Colours the pixels in rows `begin` up to `end` that lie just outside those with `mark_bit`.
void draw_outline(Framebuffer& picture, int begin, int end, int thickness);

}  // namespace minirt
