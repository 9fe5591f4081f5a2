#pragma once

#include "minirt/edit/projection.hpp"
#include "minirt/scene/geometry.hpp"

// Moving a camera. A `turn` is in degrees towards the picture's right and top, whatever the roll and handedness.

namespace minirt {

/// Moves by `offset` along the picture's right, up and ahead.
void fly(Camera& camera, const dvec3& offset);

/// Turns on the spot. The horizon stays as it is, and the pitch stops just short of straight up or down.
void look(Camera& camera, const dvec2& turn);

/// Turns as `look` does, and swings round `pivot` so that it keeps its place in the picture.
void orbit(Camera& camera, const dvec3& pivot, const dvec2& turn);

/// Moves a fraction of the way to `point` for each notch, so that it never gets there, or back for negative `notches`.
void dolly(Camera& camera, const dvec3& point, double notches);

/// Looks along a world axis at `point`, from `distance` away. From above, x runs to the right.
void look_along(Camera& camera, const dvec3& axis, const dvec3& point, double distance);

/// Narrows the field of view, or widens it for negative `notches`, to no less than 1 degree and no more than 170.
void zoom(Camera& camera, double notches);

/// Moves, without turning, to where `bounds` fills a picture that is `aspect` times as wide as it is high.
void frame(Camera& camera, const Bounds& bounds, double aspect);

}  // namespace minirt
