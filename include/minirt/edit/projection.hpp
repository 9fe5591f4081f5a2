#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <optional>

#include "minirt/scene/camera.hpp"

namespace minirt {

using glm::dvec2;

/// Between the scene and a camera's picture, whose pixels count from the top left corner.
class Projection {
  public:
    Projection(const Camera& camera, const dvec2& size);

    const dvec3& eye() const { return eye_; }
    const ViewAxes& axes() const { return axes_; }
    dvec2 middle() const { return size_ / 2.0; }

    /// The unit direction from the eye through a pixel.
    dvec3 ray(const dvec2& pixel) const;

    /// Nothing for a point that is not in front of the eye.
    std::optional<dvec2> pixel_of(const dvec3& point) const;

    /// The ends of as much of a line as is in the picture.
    std::optional<std::array<dvec2, 2>> visible_part(const dvec3& from, const dvec3& to) const;

    /// The length that one pixel covers at the depth of `point`.
    double pixel_size_at(const dvec3& point) const;

  private:
    dvec3 eye_;
    ViewAxes axes_;
    dvec2 size_;
    double pixel_size_;  ///< At a depth of one.
};

/// The three world axes, each with its sign, that lie nearest to the picture's right, up and ahead.
ViewAxes nearest_world_axes(const ViewAxes& view);

/// `offset.x` along the right, `y` up and `z` ahead.
inline dvec3 along(const ViewAxes& axes, const dvec3& offset) {
    return axes.right * offset.x + axes.up * offset.y + axes.forward * offset.z;
}

}  // namespace minirt
