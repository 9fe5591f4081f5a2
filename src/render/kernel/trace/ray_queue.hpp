#pragma once

#include <algorithm>
#include <cstring>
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
    void shrink_to(int size) { size_ = size; }

    MINIRT_INLINE void push(Mask mask, const Ray& ray, const Vec3& carried, Int pixel) {
        if (size_ + lanes > capacity_) grow();
        const Packer pack(mask);
        const std::array<Float, columns> values{ray.origin.x,    ray.origin.y,    ray.origin.z,  ray.direction.x,
                                                ray.direction.y, ray.direction.z, ray.travelled, ray.limit,
                                                carried.x,       carried.y,       carried.z,     as_float(pixel)};
#pragma GCC unroll 12
        for (int n = 0; n < columns; ++n) store(column(n) + size_, pack(values[n]));
        size_ += __builtin_popcount(bits_of(mask));
    }

    /// The vector that starts at ray i. Lanes past the end are stale but finite.
    MINIRT_INLINE Ray operator[](int i) const {
        const auto at = [&](int n) { return load(column(n) + i); };
        return {{at(0), at(1), at(2)}, {at(3), at(4), at(5)}, at(6), at(7)};
    }

    /// Copies up to a bundle of the rays at these places, and fills its last block with spent ones.
    void copy(std::span<const std::uint32_t> places, Batch& batch) const {
        const int count = static_cast<int>(places.size());
        batch.rays.size = (count + block_size - 1) / block_size * block_size;
        const std::array<void*, columns> targets = columns_of(batch);
        for (int n = 0; n < columns; ++n) {
            const float* from = column(n);
            auto* to = static_cast<char*>(targets[n]);
            for (int i = 0; i < count; ++i) std::memcpy(to + i * sizeof(float), from + places[i], sizeof(float));
            for (int i = count; i < batch.rays.size; ++i)
                std::memcpy(to + i * sizeof(float), from + places[0], sizeof(float));
        }
        std::fill(&batch.rays.limit.values[0] + count, &batch.rays.limit.values[0] + batch.rays.size, spent);
    }

  private:
    static constexpr int columns = 12;

    static std::array<void*, columns> columns_of(Batch& b) {
        auto& [origin, direction, travelled, limit, size] = b.rays;
        return {&origin.axis[0],    &origin.axis[1],    &origin.axis[2],    &direction.axis[0],
                &direction.axis[1], &direction.axis[2], &travelled,         &limit,
                &b.carried.axis[0], &b.carried.axis[1], &b.carried.axis[2], &b.pixel};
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
