#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "minirt/image/aligned_allocator.hpp"

namespace minirt {

/// 0xAARRGGBB. The top byte means nothing unless the picture has alpha.
using Pixel = std::uint32_t;

/// A picture in memory, top row first, with no padding between rows.
struct Framebuffer {
    int width = 0;
    int height = 0;
    bool has_alpha = false;  ///< Whether each pixel's top byte is its opacity. The colour is not multiplied by it.
    std::vector<Pixel, AlignedAllocator<Pixel>> pixels;

    Framebuffer() = default;
    Framebuffer(int columns, int rows) { resize(columns, rows); }

    /// Leaves the pixels unspecified.
    void resize(int columns, int rows) {
        width = columns;
        height = rows;
        pixels.resize(offset(rows));
    }

    std::span<Pixel> row(int y) { return {pixels.data() + offset(y), offset(1)}; }
    std::span<const Pixel> row(int y) const { return {pixels.data() + offset(y), offset(1)}; }

    bool operator==(const Framebuffer&) const = default;

  private:
    std::size_t offset(int y) const { return static_cast<std::size_t>(y) * static_cast<std::size_t>(width); }
};

}  // namespace minirt
