#pragma once

#include <cstdint>
#include <vector>

#include "minirt/image/framebuffer.hpp"

namespace minirt {

/// An image and its halvings down to one texel, end to end in one array, so that each lane can read its own level.
/// Williams, "Pyramidal parametrics", 1983.
struct Mipmap {
    explicit Mipmap(const Framebuffer& image);

    std::vector<Pixel> texels;
    std::vector<std::uint32_t> starts;  ///< Of each level in `texels`.
    std::vector<float> widths;
    std::vector<float> heights;
};

}  // namespace minirt
