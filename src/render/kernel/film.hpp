#pragma once

#include "minirt/render/view.hpp"
#include "render/kernel/shade/canvas.hpp"
#include "render/kernel/shade/sampling.hpp"
#include "render/kernel/trace/goals.hpp"
#include "render/kernel/trace/pixel_grid.hpp"

MINIRT_KERNEL_BEGIN

/// Averages a tile's samples, and puts the pixels in the framebuffer.
class Film {
  public:
    void clear_marks() { marks_ = {}; }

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
        const float scale = 255 / static_cast<float>(samples);
        const bool marked = pass.frame.view.marked.has_value();
        for (int i = 0; i < bundle_size; i += lanes) {
            const Int pixel = pack_colour(total_at(i), scale);
            pixels.set(i, marked ? pixel | marks_[bundle][i] : pixel);
        }
        develop(pixels, corner, target);
    }

  private:
    static int index_of(int column) { return column / block_side * block_size + column % block_side; }
    MINIRT_INLINE static void develop(const Ints& pixels, glm::ivec2 corner, Framebuffer& target) {
        const int columns = std::min(bundle_side, target.width - corner.x);
        const int rows = std::min(bundle_side, target.height - corner.y);
        const std::ptrdiff_t stride = target.width;
        Pixel* to = &target.row(corner.y)[corner.x];
        for (int y = 0; y < rows; ++y, to += stride) {
            const Pixel* from = &pixels.values[y / block_side * 4 * block_size + y % block_side * block_side];
            if (columns == bundle_side) {
                for (int x = 0; x < bundle_side; x += lanes) store(to + x, load_fours(from + index_of(x), block_size));
            } else {
                for (int x = 0; x < columns; ++x) to[x] = from[index_of(x)];
            }
        }
    }

    std::array<Vectors, bundles_in_tile> sums_;
    std::array<Ints, bundles_in_tile> marks_;
};

MINIRT_KERNEL_END
