#pragma once

// Reading and writing a picture's rows, a vector of pixels at a time.

#include <algorithm>

#include "minirt/image/float_image.hpp"
#include "render/kernel/core/colour.hpp"

KERNEL_NAMESPACE_BEGIN

/// Brighter than any picture needs, and dim enough that the filters' squares stay finite.
inline constexpr float max_radiance = 1e9F;

/// Likewise for distances.
inline constexpr float min_depth = 1e-18F;
inline constexpr float max_depth = 1e18F;

/// Clamps, and turns NaN into zero.
KERNEL Float sanitize(Float a, float low, float high) { return select(abs(a) >= 0.0F, clamp(a, low, high), 0.0F); }
KERNEL Vec3 sanitize(const Vec3& a, float low, float high) {
    return {sanitize(a.x, low, high), sanitize(a.y, low, high), sanitize(a.z, low, high)};
}

/// The pixels of one vector in channels whose rows have no padding. Lanes past the end of the row read as zero.
class PixelRun {
  public:
    KERNEL PixelRun(const FloatImage& image, int x, int y)
        : index_(image.index(std::min(x, image.width - 1), y)), count_(std::clamp(image.width - x, 0, int{lanes})) {}

    KERNEL Float read(const Channel& channel) const {
        if (count_ == lanes) [[likely]]
            return load(&channel[index_]);
        std::array<float, lanes> values{};
        std::copy_n(&channel[index_], count_, values.begin());
        return load(values.data());
    }

    KERNEL Vec3 read(const Channels3& channels) const {
        return {read(channels.channel[0]), read(channels.channel[1]), read(channels.channel[2])};
    }

    KERNEL Vec3 read_radiance(const Channels3& channels) const { return sanitize(read(channels), 0, max_radiance); }

    template <class Values, class Vector>
    KERNEL void write(Values& channel, Vector vector) const {
        if (count_ == lanes) [[likely]]
            return store(&channel[index_], vector);
        std::array<typename Values::value_type, lanes> values;
        store(values.data(), vector);
        std::copy_n(values.begin(), count_, &channel[index_]);
    }

    KERNEL void write(Channels3& channels, const Vec3& value) const {
        write(channels.channel[0], value.x);
        write(channels.channel[1], value.y);
        write(channels.channel[2], value.z);
    }

  private:
    std::size_t index_;
    int count_;
};

KERNEL Vec3 load_planes(const std::array<float*, 3>& planes, std::ptrdiff_t offset) {
    return {load(planes[0] + offset), load(planes[1] + offset), load(planes[2] + offset)};
}

KERNEL void store_planes(const std::array<float*, 3>& planes, std::ptrdiff_t offset, const Vec3& value) {
    store(planes[0] + offset, value.x);
    store(planes[1] + offset, value.y);
    store(planes[2] + offset, value.z);
}

/// The column of each lane of the vector that starts at `x`.
KERNEL Float columns_from(int x) { return to_float(lane_numbers()) + static_cast<float>(x); }

/// The lanes of the vector that starts at `x` that are inside a row.
KERNEL Mask inside_row(int x, int width) {
    return columns_from(x) >= 0.0F && columns_from(x) < static_cast<float>(width);
}

/// Calls `visit(dx, dy, is_inside)` for 3x3 offsets of -1, 0 and 1 `step`s from the vector of pixels at `x`, `y`. It
/// leaves out rows that are outside the picture, and the mask tells which columns are inside.
template <class Visit>
KERNEL void for_each_neighbour(const FloatImage& image, int x, int y, int step, const Visit& visit) {
#pragma GCC unroll 3
    for (int row = -1; row <= 1; ++row) {
        if (y + row * step < 0 || y + row * step >= image.height) continue;
#pragma GCC unroll 3
        for (int column = -1; column <= 1; ++column) visit(column, row, inside_row(x + column * step, image.width));
    }
}

KERNEL_NAMESPACE_END
