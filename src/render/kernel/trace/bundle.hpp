#pragma once

#include <array>

#include "render/kernel/simd/vec3.hpp"

// Rays are traced in bundles of 16 blocks of 16 rays: from the camera, a square of 4x4 squares of 4x4 pixels. Each
// stage runs over a whole bundle, a vector at a time. All positions are measured from the eye.

MINIRT_KERNEL_BEGIN

inline constexpr int block_size = 16;
inline constexpr int bundle_blocks = 16;
inline constexpr int bundle_size = block_size * bundle_blocks;
inline constexpr Bits all_sixteen = 0xFFFF;

/// One number for each of `size` rays. `column[i]` is the vector that starts at ray i.
template <class Scalar, class Vector, int size = bundle_size>
struct Column {
    alignas(64) std::array<Scalar, size> values;

    MINIRT_INLINE Vector operator[](int i) const { return load(&values[i]); }
    MINIRT_INLINE void set(int i, Vector vector) { store(&values[i], vector); }
    MINIRT_INLINE void set(int i, Mask mask, Vector vector) { store(&values[i], mask, vector); }
};

using Floats = Column<float, Float>;
using Ints = Column<std::uint32_t, Int>;

/// For each block, the convex leaf whose outside all its points lie on, or zero.
using Homes = Column<std::uint32_t, Int, bundle_blocks>;

struct Vectors {
    std::array<Floats, 3> axis;

    MINIRT_INLINE Vec3 operator[](int i) const { return {axis[0][i], axis[1][i], axis[2][i]}; }
    MINIRT_INLINE Vec3 each(int i) const { return {axis[0].values[i], axis[1].values[i], axis[2].values[i]}; }
    MINIRT_INLINE glm::vec3 one(int i) const { return {axis[0].values[i], axis[1].values[i], axis[2].values[i]}; }

    MINIRT_INLINE void set(int i, const Vec3& v) {
        axis[0].set(i, v.x);
        axis[1].set(i, v.y);
        axis[2].set(i, v.z);
    }
    MINIRT_INLINE void set(int i, Mask mask, const Vec3& v) {
        axis[0].set(i, mask, v.x);
        axis[1].set(i, mask, v.y);
        axis[2].set(i, mask, v.z);
    }
};

struct Ray {
    Vec3 origin;
    Vec3 direction;   ///< A unit vector.
    Float travelled;  ///< From the eye to the origin. Rounding errors and a pixel's footprint both grow with it.
    Float limit;      ///< Only what is nearer counts.

    bool from_eye = false;  ///< The origin is zero. Where the compiler can see that, it drops the sums below.

    MINIRT_INLINE Vec3 at(Float distance) const { return origin + direction * distance; }
    MINIRT_INLINE Float origin_along(const Vec3& axis) const { return from_eye ? Float(0.0F) : dot(origin, axis); }
    MINIRT_INLINE Vec3 origin_in(const glm::mat3& axes) const { return from_eye ? origin : into(axes, origin); }
};

/// The `limit` of a ray that is finished, or that only fills a lane.
inline constexpr float spent = -far_away;

/// The distance to a surface that a ray does not meet. Any other that is not positive, such as NaN, means the same.
inline constexpr float missed = -far_away;

struct Bundle {
    Vectors origin;
    Vectors direction;
    Floats travelled;
    Floats limit;
    Homes homes{};           ///< Of shadow rays, which cannot meet the shape that they leave.
    int size = bundle_size;  ///< Whole blocks.
    bool from_eye = false;

    MINIRT_INLINE Ray operator[](int i) const { return {origin[i], direction[i], travelled[i], limit[i]}; }

    /// Calls `work(ray_at)`, where `ray_at(i)` is the vector at i. It is compiled twice, once for rays from the eye.
    template <class Work>
    MINIRT_INLINE void with_rays(const Work& work) const {
        if (!from_eye) return work([this](int i) { return (*this)[i]; });
        work([this](int i) { return Ray{Vec3(0.0F), direction[i], 0, limit[i], true}; });
    }

    MINIRT_INLINE void set(int i, const Ray& ray) {
        origin.set(i, ray.origin);
        direction.set(i, ray.direction);
        travelled.set(i, ray.travelled);
        limit.set(i, ray.limit);
    }

    Bits blocks() const { return (1U << (size / block_size)) - 1; }

    MINIRT_INLINE Bits live_blocks() const {
        Bits live = 0;
        for (int i = 0; i < size; i += lanes) live |= Bits{any(limit[i] > 0.0F)} << (i / block_size);
        return live;
    }
};

/// Calls `work(i, mask)` for each vector of a block that holds any of the chosen rays.
template <class Work>
MINIRT_INLINE void for_each_vector_of(int block, Bits rays, const Work& work) {
    for (int i = 0; i < block_size; i += lanes) {
        const Bits chosen = rays >> i & all_lanes;
        if (lanes == block_size || chosen != 0) work(block * block_size + i, mask_of(chosen));
    }
}

/// Some of a bundle's rays: whole blocks, or some rays of one block.
struct Selection {
    Bits blocks;
    Bits rays = all_sixteen;

    static Selection one(std::uint32_t ray) { return {1U << (ray / block_size), 1U << (ray % block_size)}; }
    static Selection from_number(std::uint32_t number) { return {number & all_sixteen, number >> 16}; }
    std::uint32_t as_number() const { return rays << 16 | blocks; }

    template <class Work>
    MINIRT_INLINE void for_each_vector(const Work& work) const {
        for (const int block : EachBit{blocks}) for_each_vector_of(block, rays, work);
    }
};

/// Runs a test on sixteen things, a vector at a time, and gives a bit for each that passes.
template <class Test>
MINIRT_INLINE Bits test_sixteen(const Test& test) {
    Bits passed = 0;
    for (int i = 0; i < 16; i += lanes) passed |= bits_of(test(i)) << i;
    return passed;
}

MINIRT_KERNEL_END
