#pragma once

#include <optional>

#include "minirt/edit/projection.hpp"

namespace minirt {

/// Where the pointer took hold of something.
struct Grip {
    dvec3 point;
    dvec2 pixel;
    std::optional<dvec3> axis;  ///< A unit direction to keep to. Without one: the world plane that faces the eye best.
};

/// How far the thing has to move to stay under the pointer, in round amounts of about a pixel.
/// Nothing when the pointer is past the horizon of the plane or line.
std::optional<dvec3> drag_offset(const Projection& projection, const Grip& grip, const dvec2& pixel);

}  // namespace minirt
