#pragma once

#include "render/kernel/trace/bundle.hpp"

MINIRT_KERNEL_BEGIN

/// A line in each lane, with a distance that a block's rays do not stray beyond.
struct Beam {
    Vec3 origin;
    Vec3 direction;  ///< A unit vector.
    Float radius;    ///< At the origin.
    Float spread;    ///< How the radius grows with depth.
    glm::vec3 heading;

    /// The greatest radius within `extent` of a point.
    MINIRT_INLINE Float radius_near(const Vec3& point, float extent) const {
        return radius + spread * dot(point - origin, heading) + abs(spread) * extent;
    }

    /// False if it misses a cylinder, by the distance between its line and the axis.
    MINIRT_INLINE Mask passes_rod(const Vec3& centre, const Vec3& axis, float rod_radius, float height) const {
        const float extent = rod_radius + height / 2;
        const Vec3 between = cross(direction, axis);
        const Float reach = rod_radius + 1e-5F * extent + radius_near(centre, extent);
        return square(dot(centre - origin, between)) <= square(reach) * (dot(between, between) + 1e-5F);
    }
};

/// One beam for each block. A round shape fills little of its box, and can turn most blocks away by their beams.
using Beams = std::array<Beam, bundle_blocks / lanes>;

MINIRT_KERNEL_END
