#pragma once

#include <optional>

#include "minirt/edit/projection.hpp"

// What the pointer's way across the picture means for the thing that it holds.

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

/// The spacing of the grid to snap to near `point`: a round length that looks 10 to 25 pixels long.
double snap_step(const Projection& projection, const dvec3& point);

/// `offset`, adjusted so that it takes `point` on to the grid along each axis that it moves it along.
dvec3 snapped_offset(const dvec3& offset, const dvec3& point, double step);

/// How far the pointer has gone round the grip's point, about its axis, which is one of the world's. It is in whole
/// degrees or, when it snaps, a multiple of 15.
double drag_angle(const Projection& projection, const Grip& grip, const dvec2& pixel, bool snaps);

/// `size`, changed in proportion to the pointer's distance from the grip's point. It has two or three digits or, when
/// it snaps, one or two.
double drag_size(const Projection& projection, const Grip& grip, const dvec2& pixel, double size, bool snaps);

}  // namespace minirt
