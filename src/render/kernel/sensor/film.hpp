#pragma once

#include "minirt/render/renderer.hpp"
#include "render/kernel/accel/hit_primitives.hpp"
#include "render/kernel/accel/queries.hpp"
#include "render/kernel/sensor/camera.hpp"

KERNEL_NAMESPACE_BEGIN

inline constexpr int streams_per_tile = 16;

/// An ordered dither, within half a level of zero, for each ray of a camera's stream.
/// Bayer, "An optimum method for two-level rendition of continuous-tone pictures", 1973.
inline constexpr FloatColumn dither_pattern = [] {
    FloatColumn offsets{};
    for (int i = 0; i < stream_size; ++i) {
        const auto x = static_cast<int>(place_in_stream<false>.values[i]);
        const auto y = static_cast<int>(place_in_stream<true>.values[i]);
        int rank = 0;
        for (int bit = 0; bit < 4; ++bit) rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
        offsets.values[i] = 0.98F * ((static_cast<float>(rank) + 0.5F) / stream_size - 0.5F) / 255;
    }
    return offsets;
}();

/// Averages a tile's samples, and puts the pixels in the framebuffer.
class Film {
  public:
    void clear_marks() { marks_ = {}; }

    /// Notes which of a stream's pixels show something that is marked.
    KERNEL_NOINLINE void mark(int stream, const TraversalContext& traversal, const Hits& hits) {
        const RenderContext& context = *traversal.render;
        std::pair<std::uint32_t, std::uint32_t> latest{no_object, no_copy};
        bool is_marked = false;
        for (int i = 0; i < stream_size; ++i) {
            marks_[stream].values[i] = 0;
            if (hits.primitive.values[i] == 0) continue;
            const std::pair drawn{hits.object.values[i], copy_at(traversal, hits, i)};
            if (std::exchange(latest, drawn) != drawn)
                is_marked = context.world.is_among(drawn.first, drawn.second, *context.view.marked);
            if (is_marked) marks_[stream].values[i] = mark_bit;
        }
    }

    /// For a transparent view: notes which rays of a stream's current sample see the sky, and which a shadow catcher.
    void note_background(int stream, const Hits& hits, const RayMask& catchers) {
        catchers_[stream] = catchers;
        misses_[stream] = {};
        for (int i = 0; i < stream_size; i += lanes) misses_[stream].add(i, bits_of(hits.primitive[i] == 0U));
    }

    /// `radiance[i]` is the vector at ray i of the stream, whose top left pixel is `corner`. The last sample is
    /// resolved at once.
    template <class Radiance>
    KERNEL_NOINLINE void add_sample(const TileSample& sample, int stream, const Radiance& radiance, glm::ivec2 corner,
                                    Framebuffer& target) {
        const int samples = sample.context.view.samples;
        if constexpr (requires { radiance.at(Float(), Float()); }) {
            if (samples == 1 && !sample.context.view.marked && is_whole(corner, target))
                return write_only_sample(radiance, corner, target);
        } else if (sample.context.view.is_transparent) {
            return add_sample_with_alpha(sample, stream, radiance, corner, target);
        }
        const bool is_first = sample.index == 0;
        Vec3Column& sum = sums_[stream];
        const auto total_at = [&](int i) KERNEL_LAMBDA {
            const Vec3 clamped = min(radiance[i], Vec3(1.0F));
            return is_first ? clamped : clamped + sum[i];
        };
        if (sample.index + 1 < samples) {
            for (int i = 0; i < stream_size; i += lanes) sum.set(i, total_at(i));
            return;
        }
        IntColumn pixels;
        const float scale = 255 / static_cast<float>(samples);
        const bool has_marks = sample.context.view.marked != nullptr;
        for (int i = 0; i < stream_size; i += lanes) {
            const Int pixel = pack_colour(total_at(i), scale);
            pixels.set(i, has_marks ? pixel | marks_[stream][i] : pixel);
        }
        write(pixels, corner, target);
    }

  private:
    /// A catcher is black, and as opaque as its shadow is deep. The pixels' colours are not premultiplied.
    KERNEL_NOINLINE void add_sample_with_alpha(const TileSample& sample, int stream, const Vec3Column& radiance,
                                               glm::ivec2 corner, Framebuffer& target) {
        const int samples = sample.context.view.samples;
        Vec3Column& sum = sums_[stream];
        FloatColumn& alpha_sum = alpha_sums_[stream];
        IntColumn pixels;
        for (int i = 0; i < stream_size; i += lanes) {
            const Mask is_catcher = catchers_[stream][i];
            const Mask is_miss = misses_[stream][i];
            const Float shadow = clamp(1.0F - dot(radiance[i], Vec3(1.0F / 3)), 0, 1);
            const Float alpha = select(is_catcher, shadow, select(is_miss, Float(0), Float(1)));
            const Vec3 colour = select(is_catcher || is_miss, Vec3(0.0F), min(radiance[i], Vec3(1.0F)));
            sum.set(i, sample.index == 0 ? colour : colour + sum[i]);
            alpha_sum.set(i, sample.index == 0 ? alpha : alpha + alpha_sum[i]);
            pixels.set(i, pack_colour(sum[i] * (1.0F / max(alpha_sum[i], 1e-6F)), 255) |
                              to_int(alpha_sum[i] * (255 / static_cast<float>(samples)) + 0.5F) << 24);
        }
        if (sample.index + 1 == samples) write(pixels, corner, target);
    }

    /// Radiance that can be asked for by column and row is worked out row by row, so nothing needs to be put in order.
    template <class Radiance>
    KERNEL static void write_only_sample(const Radiance radiance, glm::ivec2 corner, Framebuffer& target) {
        write_rows(corner, target, [&](int x, int y) KERNEL_LAMBDA {
            const Float column = to_float(lane_numbers() + static_cast<std::uint32_t>(x));
            return pack_colour(min(radiance.at(column, Float(static_cast<float>(y))), Vec3(1.0F)), 255);
        });
    }

    static bool is_whole(glm::ivec2 corner, const Framebuffer& target) {
        return corner.x + stream_side <= target.width && corner.y + stream_side <= target.height;
    }

    template <class PixelsAt>
    KERNEL static void write_rows(glm::ivec2 corner, Framebuffer& target, const PixelsAt& pixels_at) {
        const std::ptrdiff_t stride = target.width;
        Pixel* to = &target.row(corner.y)[corner.x];
        const auto write_with = [&](const auto& write_vector) KERNEL_LAMBDA {
#pragma GCC unroll 16
            for (int y = 0; y < stream_side; ++y) {
                for (int x = 0; x < stream_side; x += lanes) write_vector(to + y * stride + x, pixels_at(x, y));
            }
        };
        // Where each row of a stream is one cache line, that line need not be fetched first.
        if (stride % stream_side == 0) return write_with([](Pixel* at, Int row) { store_uncached(at, row); });
        write_with([](Pixel* at, Int row) { store(at, row); });
    }

    KERNEL static void write(const IntColumn& pixels, glm::ivec2 corner, Framebuffer& target) {
        if (is_whole(corner, target)) [[likely]]
            return write_rows(corner, target, [&](int x, int y) KERNEL_LAMBDA {
                return load_fours(&pixels.values[ray_in_stream(x, y)], packet_size);
            });
        for (int y = 0; y < std::min(stream_side, target.height - corner.y); ++y) {
            for (int x = 0; x < std::min(stream_side, target.width - corner.x); ++x)
                target.row(corner.y + y)[corner.x + x] = pixels.values[ray_in_stream(x, y)];
        }
    }

    std::array<Vec3Column, streams_per_tile> sums_;
    std::array<IntColumn, streams_per_tile> marks_;
    std::array<FloatColumn, streams_per_tile> alpha_sums_;
    std::array<RayMask, streams_per_tile> misses_;
    std::array<RayMask, streams_per_tile> catchers_;
};

KERNEL_NAMESPACE_END
