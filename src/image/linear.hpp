#pragma once

#include <cstdint>

#include "minirt/image/float_image.hpp"
#include "minirt/image/framebuffer.hpp"
#include "minirt/image/texture_image.hpp"

// Between pictures of sRGB bytes and pictures of linear floats.

namespace minirt {

/// A texture for a decoder to fill `linear` of. Throws if the size is over the limit.
TextureImage linear_texture(std::int64_t width, std::int64_t height);

/// Makes `image.linear` finite and not negative, and sets the texels from it. `alpha` is empty, or has the opacities
/// that the colours were multiplied by.
void derive_texels(TextureImage& image, const Channel& alpha = {});

FloatImage to_linear(const Framebuffer& image);

}  // namespace minirt
