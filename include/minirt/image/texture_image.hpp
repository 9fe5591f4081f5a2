#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "minirt/image/aligned_allocator.hpp"

namespace minirt {

/// 0xAARRGGBB. Alpha is 255 where opaque, and the colour is not premultiplied by it.
using Texel = std::uint32_t;

inline constexpr Texel opaque_alpha = 0xFF000000;

/// An image as a texture, bump map or panorama uses it: top row first, with no padding between rows.
struct TextureImage {
    enum class Depth : std::uint8_t { bits8, bits16 };

    int width = 0;
    int height = 0;
    std::vector<Texel, UninitializedAllocator<Texel>> texels;
    bool has_transparency = false;  ///< Whether any texel's alpha is below 255.

    /// The mean of red, green and blue at full precision, for bump maps. Empty unless the file has more than 8 bits a
    /// sample. Its length is rounded up to an even number, so that it can be read as 32-bit words.
    std::vector<std::uint16_t, UninitializedAllocator<std::uint16_t>> grey16;

    /// Linear red, green and blue for each texel in turn, finite and not negative. Empty unless the file holds floats.
    /// `texels` then has the same picture in sRGB, clipped at white.
    std::vector<float, UninitializedAllocator<float>> linear;

    TextureImage() = default;

    /// Leaves the texels unspecified.
    TextureImage(int columns, int rows, Depth depth = Depth::bits8) : width(columns), height(rows) {
        texels.resize(index(0, rows));
        if (depth == Depth::bits8) return;
        grey16.resize((texels.size() + 1) / 2 * 2);
        grey16.back() = 0;
    }

    Depth depth() const { return grey16.empty() ? Depth::bits8 : Depth::bits16; }
    std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }
    std::span<Texel> row(int y) { return {&texels[index(0, y)], index(0, 1)}; }
    std::span<const Texel> row(int y) const { return {&texels[index(0, y)], index(0, 1)}; }
    bool operator==(const TextureImage&) const = default;
};

}  // namespace minirt
