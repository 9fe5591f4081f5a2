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

    /// `colours[i]` is the vector at ray i of the bundle, whose top left pixel is `corner`.
    template <class Colours>
    MINIRT_STAGE void expose(const Pass& pass, int bundle, const Colours& colours, glm::ivec2 corner,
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
    static constexpr int index_of(int column, int row) {
        return (row / block_side * 4 + column / block_side) * block_size + row % block_side * block_side +
               column % block_side;
    }

    MINIRT_INLINE static void develop(const Ints& pixels, glm::ivec2 corner, Framebuffer& target) {
        const int columns = std::min(bundle_side, target.width - corner.x);
        const int rows = std::min(bundle_side, target.height - corner.y);
        const std::ptrdiff_t stride = target.width;
        Pixel* to = &target.row(corner.y)[corner.x];
        const auto write_rows = [&](const auto& write) {
#pragma GCC unroll 16
            for (int y = 0; y < bundle_side; ++y) {
                for (int x = 0; x < bundle_side; x += lanes)
                    write(to + y * stride + x, load_fours(&pixels.values[index_of(x, y)], block_size));
            }
        };
        if (columns == bundle_side && rows == bundle_side) [[likely]] {
            // Where each row of a bundle is one cache line, that line need not be fetched first.
            if (stride % bundle_side == 0) return write_rows([](Pixel* at, Int row) { stream(at, row); });
            return write_rows([](Pixel* at, Int row) { store(at, row); });
        }
        for (int y = 0; y < rows; ++y) {
            for (int x = 0; x < columns; ++x) to[y * stride + x] = pixels.values[index_of(x, y)];
        }
    }

    std::array<Vectors, bundles_in_tile> sums_;
    std::array<Ints, bundles_in_tile> marks_;
};

MINIRT_KERNEL_END
