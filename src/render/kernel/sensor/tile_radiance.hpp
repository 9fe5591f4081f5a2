#pragma once

#include "render/kernel/sensor/film.hpp"

KERNEL_NAMESPACE_BEGIN

/// The radiance of one sample of a tile, to which queued rays add when their turn comes.
/// Pixel p of the tile is ray p % 256 of stream p / 256.
class TileRadiance {
  public:
    void clear() { kept_ = 0; }

    /// The radiance of a stream that is about to be traced. It reuses the last stream's memory, which is still in the
    /// nearest cache, unless that was kept.
    Vec3Column& begin(int stream) {
        streams_[kept_] = stream;
        places_[stream] = kept_;
        return radiance_[kept_];
    }

    /// The stream last begun has rays in a queue.
    void keep() { ++kept_; }

    template <class Use>
    KERNEL void for_each_kept(const Use& use) const {
        for (int place = 0; place < kept_; ++place) use(streams_[place], radiance_[place]);
    }

    /// Adds the radiance of a stream's active rays to their pixels.
    KERNEL_NOINLINE void add(const RayStream& rays, const IntColumn& pixels, const Vec3Column& radiance) {
        IntColumn scattered;
        int count = 0;
        for (int i = 0; i < rays.size; i += lanes) {
            Mask adds = rays.is_active(i);
            const std::uint32_t first = pixels.values[i];
            const auto ray = static_cast<int>(first % stream_size);
            if (ray + lanes <= stream_size && all(adds && pixels[i] == lane_numbers() + first)) {
                Vec3Column& target = radiance_of(first);
                target.set(ray, target[ray] + radiance[i]);
                continue;
            }
            const Compressor compress(adds && max_component(radiance[i]) > 0.0F);
            scattered.set(count, compress(lane_numbers() + static_cast<std::uint32_t>(i)));
            count += compress.count();
        }
        for (int n = 0; n < count; ++n) {
            const std::uint32_t ray = scattered.values[n];
            Vec3Column& target = radiance_of(pixels.values[ray]);
            const std::uint32_t place = pixels.values[ray] % stream_size;
            for (int axis = 0; axis < 3; ++axis) target.axis[axis].values[place] += radiance.axis[axis].values[ray];
        }
    }

  private:
    Vec3Column& radiance_of(std::uint32_t pixel) { return radiance_[places_[pixel / stream_size]]; }

    std::array<Vec3Column, streams_per_tile> radiance_;
    std::array<int, streams_per_tile> streams_;
    std::array<int, streams_per_tile> places_;
    int kept_ = 0;
};

KERNEL_NAMESPACE_END
