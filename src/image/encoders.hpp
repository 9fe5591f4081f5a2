#pragma once

#include <span>
#include <string>

#include "minirt/image/framebuffer.hpp"

namespace minirt {

/// Writes three bytes a pixel to `out`: red, green, blue.
void pack_rgb(std::span<const Pixel> pixels, char* out);

std::string encode_png(const Framebuffer& image);

}  // namespace minirt
