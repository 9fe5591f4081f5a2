#pragma once

#include <cmath>

#include "minirt/scene/vectors.hpp"

namespace minirt {

/// The point from which the kernels measure every position: the origin of render space. It is the eye or, in a very
/// narrow view, a point on the line of sight just before the first thing in view.
struct RenderOrigin {
    dvec3 position{};
    float pixel_angle = 0;  ///< Across a pixel in the middle of the picture.
    glm::vec3 eye{};        ///< In render space.
    float eye_distance = 0;

    RenderOrigin() = default;
    explicit RenderOrigin(const dvec3& place, float pixel = 0, const glm::vec3& eye_offset = {})
        : position(place),
          pixel_angle(pixel),
          eye(eye_offset),
          eye_distance(length(eye)),
          rounding_(1e-14 * manhattan_length(place)) {}

    /// A surface's offset from here as a float. One that is only the rounding of numbers of this size becomes zero,
    /// so that a surface through the eye does not block it.
    float snap(double offset, double size) const {
        return std::abs(offset) <= rounding_ + 1e-12 * size ? 0.0F : static_cast<float>(offset);
    }

    /// How far the plane through a point lies from here along its unit normal.
    float height_of(const dvec3& point, const dvec3& normal) const {
        const dvec3 offset = point - position;
        return snap(dot(offset, normal), manhattan_length(offset));
    }

  private:
    static double manhattan_length(const dvec3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); }

    double rounding_ = 0;
};

}  // namespace minirt
