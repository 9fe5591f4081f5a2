#pragma once

#include <string>

#include "minirt/scene/vectors.hpp"

namespace minirt {

struct Camera {
    dvec3 position{};
    dvec3 direction{0, 0, -1};  ///< Any length but zero.
    double fov = 70;            ///< Horizontal, in degrees.
    double roll = 0;            ///< Degrees about `direction`, by the right-hand rule.
    bool left_handed = false;
    double aperture = 0;
    double focus = 0;  ///< Zero focuses on whatever is in the middle of the picture.
    std::string name;
    bool operator==(const Camera&) const = default;
};

/// The unit vectors along which a camera sees: the picture's right and up, and ahead.
struct ViewAxes {
    dvec3 right;
    dvec3 up;
    dvec3 forward;
};

/// The format's rule for a direction: `right` is level, or along z when the direction is vertical.
ViewAxes axes_of(const dvec3& direction);

/// The same rule, then the camera's roll and handedness.
ViewAxes axes_of(const Camera& camera);

}  // namespace minirt
