#pragma once

#include <cassert>
#include <span>
#include <vector>

#include "render/kernel/accel/ray_stream.hpp"

KERNEL_NAMESPACE_BEGIN

/// A stream of rays, and what each is for.
struct PathStream {
    RayStream rays;
    Vec3Column throughput;  ///< The weight of what the ray sees in its pixel's colour. Of a shadow ray, its light.
    IntColumn pixel;        ///< Within the tile.
    IntColumn false_hits;   ///< How many it has crossed with the same glass on both sides. They are not bounces.
    IntColumn medium;       ///< The `Medium::priority` of the glass that the ray is in.

    /// Calls `use(own column, other's column)` for each column that every ray needs.
    template <class Use>
    KERNEL void for_each_column(const PathStream& other, const Use& use) {
        for (int axis = 0; axis < 3; ++axis) {
            use(rays.origin.axis[axis], other.rays.origin.axis[axis]);
            use(rays.direction.axis[axis], other.rays.direction.axis[axis]);
            use(throughput.axis[axis], other.throughput.axis[axis]);
        }
        use(rays.t_max, other.rays.t_max);
        use(rays.path_length, other.rays.path_length);
        use(pixel, other.pixel);
    }

    /// The same for the rest.
    template <class Use>
    KERNEL void for_each_other_column(const PathStream& other, const Use& use) {
        use(rays.t_min, other.rays.t_min);
        use(false_hits, other.false_hits);
        use(medium, other.medium);
    }
};

/// Gathers the wanted lanes of many vectors into full streams. `Stream` is `PathStream`, or one with more columns.
template <class Stream>
class StreamQueue {
  public:
    int size() const { return size_; }
    int stream_count() const { return (size_ + stream_size - 1) / stream_size; }
    void clear() { size_ = 0; }

    /// `write_more(stream, at, compress)` may store the columns that not every ray needs.
    template <class More>
    KERNEL void push(Mask mask, const Ray& ray, const Vec3& throughput, Int pixel, const More& write_more) {
        const std::size_t index = unsigned(size_) / stream_size;
        const int at = static_cast<int>(unsigned(size_) % stream_size);
        if (streams_.empty()) [[unlikely]]
            add_stream();
        Stream& stream = streams_[index];
        const Compressor compress(mask);
        stream.rays.origin.set(at, compressed(compress, ray.origin));
        stream.rays.direction.set(at, compressed(compress, ray.direction));
        stream.rays.t_max.set(at, compress(ray.t_max));
        stream.rays.path_length.set(at, compress(ray.path_length));
        stream.throughput.set(at, compressed(compress, throughput));
        stream.pixel.set(at, compress(pixel));
        write_more(stream, at, compress);
        size_ += compress.count();
        if (at + compress.count() >= stream_size) [[unlikely]]
            carry_over(index);
    }

    /// One of the streams, ready to be traced where it is.
    KERNEL Stream& stream(int index) {
        Stream& stream = streams_[index];
        fill_last_packet(stream.rays, size_ - index * stream_size);
        return stream;
    }

    /// Takes the first stream out of a queue that holds under two.
    KERNEL_NOINLINE void drop_first_stream() {
        assert(size_ < 2 * stream_size);
        size_ = std::max(size_ - stream_size, 0);
        if (size_ == 0) return;
        const auto move = [count = size_](auto& first, const auto& second) KERNEL_LAMBDA {
            for (int i = 0; i < count; i += lanes) first.set(i, second[i]);
        };
        streams_[0].for_each_column(streams_[1], move);
        streams_[0].for_each_other_column(streams_[1], move);
    }

    /// A stream without making it ready: lanes past the end are stale, but finite.
    const Stream& peek(int index) const { return streams_[index]; }

    /// Copies up to a stream of the rays at these places. A whole packet of valid places must follow the last.
    KERNEL_NOINLINE void gather_into(std::span<const std::uint32_t> places, Stream& to) const {
        constexpr std::uint32_t words_between_streams = sizeof(Stream) / sizeof(float) - stream_size;
        const int count = std::min(static_cast<int>(places.size()), stream_size);
        for (int i = 0; i < count; i += lanes) {
            const Int place = load(places.data() + i);
            const Int offset = place + (place >> std::countr_zero(unsigned{stream_size})) * words_between_streams;
            to.for_each_column(streams_[0], [&](auto& column, const auto& first)
                                                KERNEL_LAMBDA { column.set(i, gather(first.values.data(), offset)); });
        }
        fill_last_packet(to.rays, count);
    }

  private:
    KERNEL static void fill_last_packet(RayStream& rays, int count) {
        rays.size = std::min((count + packet_size - 1) / packet_size * packet_size, stream_size);
        for (int i = count; i < rays.size; i += lanes) rays.t_max.set(i, inactive);
    }

    KERNEL_NOINLINE void add_stream() { streams_.emplace_back(); }

    /// Moves the rays that were written past the end of a stream to the start of the next.
    KERNEL_NOINLINE void carry_over(std::size_t full) {
        if (streams_.size() == full + 1) add_stream();
        const auto move = [](auto& next, const auto& column) KERNEL_LAMBDA { next.set(0, column[stream_size]); };
        streams_[full + 1].for_each_column(streams_[full], move);
        streams_[full + 1].for_each_other_column(streams_[full], move);
    }

    std::vector<Stream> streams_;
    int size_ = 0;
};

using PathQueue = StreamQueue<PathStream>;

KERNEL_NAMESPACE_END
