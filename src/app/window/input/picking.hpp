#pragma once

#include "app/window/workspace.hpp"

// Selecting with the mouse.

namespace minirt {

/// Selects what is under the pointer or, if it `toggles`, adds that to the selection or takes it out.
void click_at(Workspace& workspace, const dvec2& pixel, bool toggles, bool is_double_click);

/// For a drag that begins here: selects what is under the pointer unless that is already selected, and gives the point
/// that is held. Nothing on the background, a plane or something locked, where a drag draws a rectangle.
std::optional<dvec3> take_hold(Workspace& workspace, const dvec2& pixel);

/// Selects the things that are in no group and lie within a rectangle of the picture.
void select_within(Workspace& workspace, const std::array<dvec2, 2>& corners, bool adds);

}  // namespace minirt
