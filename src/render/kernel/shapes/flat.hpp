#pragma once

#include <limits>

#include "render/kernel/shapes/round.hpp"

MINIRT_KERNEL_BEGIN

/// The light that rays go to, or the middle of the lens that they come from. No flat shape through it blocks them.
struct Hub {
    glm::vec3 point{};
    float rounding = -1;  ///< Negative for rays that have no hub.

    static Hub at(const glm::vec3& point) {
        return {point, 3e-7F * (std::abs(point.x) + std::abs(point.y) + std::abs(point.z))};
    }
};

/// The plane of a flat shape. All of them find it the same way, so that those that coincide agree on the distance.
struct Flat : Ordinary {
    glm::vec3 up;
    float height;  ///< Above the eye.

    MINIRT_INLINE Flat(const dvec3& point, const dvec3& axis, const Eye& eye)
        : Ordinary{.thin = true}, up(axis), height(eye.height_of(point, axis)) {}

    /// Afterwards every distance to it is NaN, which no ray takes for a hit.
    MINIRT_INLINE void vanish_if_through(const Hub& hub) {
        if (std::abs(height - glm::dot(hub.point, up)) <= hub.rounding) [[unlikely]]
            height = std::numeric_limits<float>::quiet_NaN();
    }

    MINIRT_INLINE Float below(const Vec3& point) const { return height - dot(point, up); }

    MINIRT_INLINE Float crossing(const Ray& ray) const {
        return (height - ray.origin_along(up)) / dot(ray.direction, up);
    }

    MINIRT_INLINE Vec3 outwards(const Vec3& /*point*/) const { return up; }
};

MINIRT_KERNEL_END
