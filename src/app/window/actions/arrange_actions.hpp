#pragma once

#include "app/window/workspace.hpp"

// The commands that move, turn and resize. Directions are the picture's right, up and ahead, and give way to the
// nearest world axes. With nothing selected, an edit selects the thing nearest the middle of the view.

namespace minirt {

void move_selection(Workspace& workspace, const dvec3& taps);
void turn_selection(Workspace& workspace, const dvec3& axis, double taps);
void grow_selection(Workspace& workspace, double taps);
void lengthen_selection(Workspace& workspace, double taps);

/// Stands the selection on its next side.
void restand_selection(Workspace& workspace);

// See contact.hpp.
void drop_selection(Workspace& workspace);
void sink_selection(Workspace& workspace);
void centre_selection(Workspace& workspace);

/// Moves the selected lights, or else the first.
void move_light(Workspace& workspace, const dvec3& taps);

/// Casts rays with the workspace's renderer.
RayCast ray_cast_of(const Workspace& workspace);

}  // namespace minirt
