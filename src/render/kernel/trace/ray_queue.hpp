#pragma once

#include <algorithm>

#include <span>
#include <vector>

#include "render/kernel/trace/bundle.hpp"

MINIRT_KERNEL_BEGIN

/// A bundle, and what each of its rays is for.
struct Batch {
    Bundle rays;
    Vectors carried;  ///< A shadow ray's light; any other ray's share in its pixel's colour.
    Ints pixel;       ///< Within the tile.
};

/// Gathers the live lanes of many vectors, so that they can be traced in full bundles.
class RayQueue {
  public:
    int size() const { return size_; }
    void clear() { size_ = 0; }

    MINIRT_INLINE void push(Mask mask, const Ray& ray, const Vec3& carried, Int pixel) {
        if (size_ + 2 * block_size > capacity_) grow();
        const Packer pack(mask);
        const std::array<Float, columns> values{ray.origin.x,    ray.origin.y,    ray.origin.z,  ray.direction.x,
                                                ray.direction.y, ray.direction.z, ray.travelled, ray.limit,
                                                carried.x,       carried.y,       carried.z,     as_float(pixel)};
#pragma GCC unroll 12
        for (int n = 0; n < columns; ++n) store(column(n) + size_, pack(values[n]));
        size_ += count_of(mask);
    }

    /// The vector that starts at ray i. Lanes past the end are stale but finite.
    MINIRT_INLINE Ray operator[](int i) const {
        const auto at = [&](int n) { return load(column(n) + i); };
        return {{at(0), at(1), at(2)}, {at(3), at(4), at(5)}, at(6), at(7)};
    }

    /// Copies up to a bundle of rays, from `first` on.
    MINIRT_STAGE void copy(int first, Batch& batch) const {
        fill(size_ - first, batch, [&](int n, int i) { return load(column(n) + first + i); });
    }

    /// Copies up to a bundle of the rays at these places. A whole block of valid places must follow the last.
    MINIRT_STAGE void copy(std::span<const std::uint32_t> places, Batch& batch) const {
        fill(static_cast<int>(places.size()), batch,
             [&](int n, int i) { return gather(column(n), load(places.data() + i)); });
    }

  private:
    static constexpr int columns = 12;

    /// `read(n, i)` gives column n for the vector at i. The last block is made up with spent rays.
    template <class Read>
    MINIRT_INLINE static void fill(int count, Batch& batch, const Read& read) {
        const int size = std::min((count + block_size - 1) / block_size * block_size, bundle_size);
        batch.rays.size = size;
        batch.rays.homes = {};
        for (int i = 0; i < size; i += lanes) {
            const Mask real = lane_numbers() < static_cast<std::uint32_t>(count - i);
            const auto at = [&](int n) { return read(n, i); };
            batch.rays.set(i, {{at(0), at(1), at(2)}, {at(3), at(4), at(5)}, at(6), select(real, at(7), spent)});
            batch.carried.set(i, {at(8), at(9), at(10)});
            batch.pixel.set(i, as_int(at(11)));
        }
    }

    MINIRT_INLINE float* column(int n) { return values_.data() + std::ptrdiff_t{n} * capacity_; }
    MINIRT_INLINE const float* column(int n) const { return values_.data() + std::ptrdiff_t{n} * capacity_; }

    MINIRT_STAGE void grow() {
        const int capacity = 2 * capacity_ + 5 * block_size;
        std::vector<float> grown(static_cast<std::size_t>(columns) * capacity);
        for (int n = 0; n < columns; ++n) std::copy_n(column(n), size_, grown.begin() + std::ptrdiff_t{n} * capacity);
        values_.swap(grown);
        capacity_ = capacity;
    }

    std::vector<float> values_;
    int capacity_ = 0;
    int size_ = 0;
};

MINIRT_KERNEL_END
