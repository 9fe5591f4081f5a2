#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

#include "minirt/scene/geometry.hpp"

namespace minirt {

/// x, y, z and a spare, in one register on every processor.
using Float4 = float __attribute__((vector_size(16)));
using Int4 = std::int32_t __attribute__((vector_size(16)));

inline Float4 to_float4(const glm::vec3& v) { return Float4{v.x, v.y, v.z, 0}; }

/// An axis-aligned box in float32. It starts empty.
struct Aabb {
    Float4 low = Float4{} + std::numeric_limits<float>::max();
    Float4 high = Float4{} - std::numeric_limits<float>::max();

    /// Holds `bounds`, measured from `origin`, whatever the rounding. So a flat shape's box has thickness.
    static Aabb around(const Bounds& bounds, const dvec3& origin) {
        constexpr double relative_padding = 1e-6;
        const dvec3 low = bounds.low - origin;
        const dvec3 high = bounds.high - origin;
        const dvec3 magnitude = max(abs(low), abs(high));
        const double padding = relative_padding * (magnitude.x + magnitude.y + magnitude.z);
        return {to_float4(low - padding), to_float4(high + padding)};
    }

    void grow(const Aabb& other) {
        low = low < other.low ? low : other.low;
        high = high > other.high ? high : other.high;
    }

    Float4 centre() const { return (low + high) * 0.5F; }
    Bounds bounds() const { return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}; }

    float longest_side() const {
        const Float4 size = high - low;
        return std::max({size[0], size[1], size[2]});
    }

    /// Half the surface, to which the chance that a ray hits the box is proportional.
    float half_area() const {
        const Float4 size = high - low;
        return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
    }

    /// At least the distance to the farthest corner.
    float max_distance_from(const glm::vec3& point) const {
        float sum = 0;
        for (int axis = 0; axis < 3; ++axis) sum += std::max(high[axis] - point[axis], point[axis] - low[axis]);
        return sum;
    }

    bool overlaps(const Aabb& other) const {
        const auto both = (low <= other.high) & (other.low <= high);
        return (both[0] & both[1] & both[2]) != 0;
    }
};

/// What the builder sorts: a primitive's box, with two numbers in its spare lanes.
struct PrimRef {
    Aabb box;

    /// Primitives of one `leaf_group` may share a leaf, unless it is zero. `id` is below 2^29.
    static PrimRef of(Aabb box, std::uint32_t id, int leaf_group) {
        box.low[3] = std::bit_cast<float>(id | normal_float_bit);
        box.high[3] = static_cast<float>(leaf_group);
        return {box};
    }

    std::uint32_t id() const { return std::bit_cast<std::uint32_t>(float{box.low[3]}) & ~normal_float_bit; }
    int leaf_group() const { return static_cast<int>(box.high[3]); }

  private:
    /// Keeps an id from looking like a denormal number, on which arithmetic is slow.
    static constexpr std::uint32_t normal_float_bit = 0x40000000;
};

}  // namespace minirt
