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

    /// Adds `radiance_at(i)` for a stream's active rays to their pixels. `paths` has `rays` and `pixel`.
    template <class Paths, class RadianceAt>
    KERNEL_NOINLINE void add(const Paths& paths, const RadianceAt& radiance_at) {
        Vec3Column scattered;
        IntColumn pixels;
        int count = 0;
        for (int i = 0, size = paths.rays.size; i < size; i += lanes) {
            const Vec3 radiance = radiance_at(i);
            const Compressor compress(paths.rays.is_active(i) && max_component(radiance) > 0.0F);
            const std::uint32_t first = paths.pixel.values[i];
            const auto ray = static_cast<int>(first % stream_size);
            if (compress.count() == lanes && ray + lanes <= stream_size &&
                all(paths.pixel[i] == lane_numbers() + first)) {
                Vec3Column& target = radiance_of(first);
                target.set(ray, target[ray] + radiance);
                continue;
            }
            scattered.set(count, Vec3(compress(radiance.x), compress(radiance.y), compress(radiance.z)));
            pixels.set(count, compress(paths.pixel[i]));
            count += compress.count();
        }
        for (int n = 0; n < count; ++n) {
            Vec3Column& target = radiance_of(pixels.values[n]);
            for (int axis = 0; axis < 3; ++axis)
                target.axis[axis].values[pixels.values[n] % stream_size] += scattered.axis[axis].values[n];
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
