#pragma once

#include <cstring>

#include "minirt/render/view.hpp"
#include "render/kernel/shade/canvas.hpp"
#include "render/kernel/trace/camera_rays.hpp"

MINIRT_KERNEL_BEGIN

/// Averages a tile's samples, and puts the pixels in the framebuffer.
class Film {
  public:
    /// Starts to fetch the pixels that a bundle will cover, or writing them would hold up the next bundle.
    static void prefetch(glm::ivec2 corner, const Framebuffer& target) {
        const int last = std::min(corner.x + bundle_side, target.width) - 1;
        for (int y = corner.y; y < std::min(corner.y + bundle_side, target.height); ++y)
            __builtin_prefetch(&target.row(y)[last], 1, 2);
    }

    /// Notes which of a bundle's pixels show the marked object.
    void mark(int bundle, const Hits& hits, std::uint32_t object) {
        for (int i = 0; i < bundle_size; i += lanes) {
            marks_[bundle].set(i,
                               select(~(hits.primitive[i] == 0U) & (hits.object[i] == object), Int(mark_bit), Int(0U)));
        }
    }

    /// `corner` is the bundle's top left pixel.
    MINIRT_STAGE void expose(const Pass& pass, int bundle, const Vectors& colours, glm::ivec2 corner,
                             Framebuffer& target) {
        const int samples = pass.frame.view.samples;
        const bool first = pass.sample == 0;
        Vectors& sum = sums_[bundle];
        const auto total_at = [&](int i) {
            const Vec3 clamped = min(colours[i], Vec3(1.0F));
            return first ? clamped : clamped + sum[i];
        };
        if (pass.sample + 1 < samples) {
            for (int i = 0; i < bundle_size; i += lanes) sum.set(i, total_at(i));
            return;
        }
        Ints pixels;
        const float share = 1 / static_cast<float>(samples);
        const bool marked = pass.frame.view.marked.has_value();
        for (int i = 0; i < bundle_size; i += lanes) {
            const Int pixel = pack_colour(total_at(i) * share);
            pixels.set(i, marked ? pixel | marks_[bundle][i] : pixel);
        }
        develop(pixels, corner, target);
    }

  private:
    MINIRT_INLINE static void develop(const Ints& pixels, glm::ivec2 corner, Framebuffer& target) {
        const int columns = std::min(bundle_side, target.width - corner.x);
        const int rows = std::min(bundle_side, target.height - corner.y);
        const std::ptrdiff_t stride = target.width;
        Pixel* to = &target.row(corner.y)[corner.x];
        for (int y = 0; y < rows; ++y, to += stride) {
            const Pixel* from = &pixels.values[y / block_side * 4 * block_size + y % block_side * block_side];
            if (columns == bundle_side) {
                for (std::ptrdiff_t n = 0; n < 4; ++n)
                    std::memcpy(to + n * block_side, from + n * block_size, block_side * sizeof(Pixel));
            } else {
                for (int x = 0; x < columns; ++x) to[x] = from[x / block_side * block_size + x % block_side];
            }
        }
    }

    std::array<Vectors, bundles_in_tile> sums_;
    std::array<Ints, bundles_in_tile> marks_;
};

MINIRT_KERNEL_END
