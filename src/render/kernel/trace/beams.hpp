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
};

/// One beam for each block. A round shape fills little of its box, and can turn most blocks away by their beams.
using Beams = std::array<Beam, bundle_blocks / lanes>;

MINIRT_KERNEL_END
