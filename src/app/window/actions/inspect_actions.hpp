#pragma once

#include "app/window/workspace.hpp"

// What commands do to the inspector.

namespace minirt {

void toggle_inspecting(Workspace& workspace);
void toggle_frustum(Workspace& workspace);

/// Shows the boxes of the next level of the tree, or of the one before. Past either end there are none.
void step_tree_level(Workspace& workspace, int step);

/// Keeps the rays of the pixel under the pointer in the scene.
void pin_pixel(Workspace& workspace, const dvec2& pointer);

/// Puts away one thing that the inspector shows. False if there is none.
bool close_inspector(Workspace& workspace);

/// Brings what the inspector shows up to date with the scene and the pointer. True if the scene had changed under it.
bool update_inspector(Workspace& workspace, const dvec2& pointer);

}  // namespace minirt
