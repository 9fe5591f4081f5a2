#pragma once

#include <algorithm>
#include <limits>

#include "minirt/scene/geometry.hpp"

namespace minirt {

/// x, y, z and a spare, in one register on every processor.
using Float4 = float __attribute__((vector_size(16)));

/// An axis-aligned box in float32. It starts empty.
struct Aabb {
    Float4 low = Float4{} + std::numeric_limits<float>::max();
    Float4 high = Float4{} - std::numeric_limits<float>::max();

    /// Holds `bounds`, measured from `origin`, whatever the rounding. So a flat shape's box has thickness.
    static Aabb around(const Bounds& bounds, const dvec3& origin) {
        const auto narrow = [](const dvec3& v) { return Float4{float(v.x), float(v.y), float(v.z), 0}; };
        const dvec3 low = bounds.low - origin;
        const dvec3 high = bounds.high - origin;
        const dvec3 reach = max(abs(low), abs(high));
        const double margin = 1e-6 * (reach.x + reach.y + reach.z);
        return {narrow(low - margin), narrow(high + margin)};
    }

    void grow(const Aabb& other) {
        low = low < other.low ? low : other.low;
        high = high > other.high ? high : other.high;
    }

    Float4 centre() const { return (low + high) * 0.5F; }

    /// Half the surface, to which the chance that a ray meets the box is proportional.
    float area() const {
        const Float4 size = high - low;
        return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
    }

    /// At least the distance to the farthest corner.
    float reach_from(const glm::vec3& point) const {
        float sum = 0;
        for (int axis = 0; axis < 3; ++axis) sum += std::max(high[axis] - point[axis], point[axis] - low[axis]);
        return sum;
    }

    bool contains(const Float4& point) const {
        const auto inside = (low <= point) & (point <= high);
        return (inside[0] & inside[1] & inside[2]) != 0;
    }
};

inline Aabb joined(Aabb a, const Aabb& b) {
    a.grow(b);
    return a;
}

}  // namespace minirt
