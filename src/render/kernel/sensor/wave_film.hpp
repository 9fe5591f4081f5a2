#pragma once

#include "render/kernel/core/colour.hpp"
#include "render/kernel/sensor/tile_radiance.hpp"
#include "render/kernel/sensor/wave.hpp"
#include "render/pass_channels.hpp"

KERNEL_NAMESPACE_BEGIN

/// Sums a wave's paths by pixel, and brings the means in `RenderPasses` up to date.
class WaveFilm {
  public:
    /// Of each path, all but its `pass_emission`.
    TileRadiance radiance;

    void begin(const Wave& wave, RenderPasses& passes) {
        batch_bits_ = wave.batch_bits();
        channels_ = channels_of(passes);
        for (int channel = 0; channel < pass_count; ++channel) {
            if (!channels_[channel]->empty())
                std::fill_n(sums_[channel].values.begin(), wave_size >> batch_bits_, 0.0F);
        }
        radiance.clear();
    }

    /// The calls to `add` that follow are for this stream of camera rays.
    void begin_stream(int stream) {
        stream_ = stream;
        radiance.begin(stream) = {};
        radiance.keep();
    }

    /// A value that is not finite counts as zero.
    KERNEL_NOINLINE void add(int channel, const FloatColumn& values) {
        if (batch_bits_ == 0) return add_runs<1>(channel, values);
        batch_bits_ == 2 ? add_runs<4>(channel, values) : add_runs<16>(channel, values);
    }

    KERNEL void add(int channel, const Vec3Column& values) {
        for (int n = 0; n < 3; ++n) add(channel + n, values.axis[n]);
    }

    /// For some rays of any stream. `paths` holds their numbers.
    KERNEL_NOINLINE void add(int channel, const Vec3Column& values, const IntColumn& paths, const RayMask& chosen) {
        for_each_vector(chosen.occupied_packets(), [&](int i) {
            for (const int lane : EachBit{chosen.bits(i) & bits_of(is_finite(values[i]))}) {
                for (int n = 0; n < 3; ++n)
                    sums_[channel + n].values[paths.values[i + lane] >> batch_bits_] += values.axis[n].values[i + lane];
            }
        });
    }

    KERNEL_NOINLINE void finish(const Wave& wave) {
        radiance.for_each_kept([&](int stream, const Vec3Column& colour) {
            FloatColumn squares;
            for (int i = 0; i < stream_size; i += lanes) squares.set(i, square(luminance(colour[i])));
            stream_ = stream;
            add(pass_colour, colour);
            add(pass_luminance_squared, squares);
        });
        const int pixels = wave_size >> batch_bits_;
        for (int n = 0; n < 3; ++n) {
            Sums& colour = sums_[pass_colour + n];
            for (int i = 0; i < pixels; i += lanes) colour.set(i, colour[i] + sums_[pass_emission + n][i]);
        }
        write(wave, pixels);
    }

  private:
    using Sums = Column<float, Float, wave_size + packet_size>;

    KERNEL static Mask is_finite(const Vec3& v) { return abs(v.x) + abs(v.y) + abs(v.z) < infinity; }

    template <int batch>
    KERNEL void add_runs(int channel, const FloatColumn& values) {
        const auto finite_at = [&](int i) KERNEL_LAMBDA { return select(abs(values[i]) < infinity, values[i], 0); };
        for (int i = 0; i < stream_size; i += batch * lanes) {
            const int pixel = (stream_ * stream_size + i) / batch;
            sums_[channel].set(pixel, sums_[channel][pixel] + sum_of_runs<batch>(finite_at, i));
        }
    }

    KERNEL void write(const Wave& wave, int pixels) {
        std::array<std::uint32_t, wave_size> from;
        std::array<std::uint32_t, wave_size> to;
        int count = 0;
        for (int pixel = 0; pixel < pixels; ++pixel) {
            const glm::ivec2 place = wave.place_of(pixel);
            from[count] = pixel;
            to[count] = place.y * wave.context.render.width + place.x;
            count += wave.is_in_picture(place) ? 1 : 0;
        }
        const bool is_first = wave.samples.begin == 0;
        const auto batch = static_cast<float>(wave.batch());
        const float weight = 1 / static_cast<float>(wave.samples.end);
        for (int channel = 0; channel < pass_count; ++channel) {
            if (channels_[channel]->empty()) continue;
            float* const means = channels_[channel]->data();
            const float* const sums = sums_[channel].values.data();
            for (int n = 0; n < count; ++n) {
                const float old = is_first ? 0 : means[to[n]];
                means[to[n]] = old + (sums[from[n]] - batch * old) * weight;
            }
        }
    }

    std::array<Sums, pass_count> sums_;
    std::array<Channel*, pass_count> channels_;
    int batch_bits_ = 0;
    int stream_ = 0;
};

KERNEL_NAMESPACE_END
