#pragma once

#include <cmath>

#include "minirt/scene/vectors.hpp"

namespace minirt {

/// The point from which the kernels measure every position.
struct Eye {
    dvec3 position;
    float pixel;  ///< The angle across a pixel in the middle of the picture.

    Eye(const dvec3& place, float pixel_angle)
        : position(place),
          pixel(pixel_angle),
          rounding_(1e-14 * (std::abs(place.x) + std::abs(place.y) + std::abs(place.z))) {}

    /// A surface's offset from the eye as a float. One that is only the rounding of numbers of this size becomes
    /// zero, so that a surface through the eye does not block it.
    float snap(double offset, double size) const {
        return std::abs(offset) <= rounding_ + 1e-12 * size ? 0.0F : static_cast<float>(offset);
    }

    /// How far the plane through a point lies from the eye along its unit normal.
    float height_of(const dvec3& point, const dvec3& normal) const {
        const dvec3 offset = point - position;
        return snap(dot(offset, normal), std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.z));
    }

  private:
    double rounding_;
};

}  // namespace minirt
