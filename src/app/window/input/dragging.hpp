#pragma once

#include "app/window/workspace.hpp"

// Moving, turning and resizing the selection with the mouse.

namespace minirt {

/// Takes hold of the selection by a handle or, with none, by whatever is under the pointer, which it selects.
/// Returns false if there is nothing there to hold.
bool begin_drag(Workspace& workspace, const dvec2& pixel, std::optional<Handle> handle);

/// Edits the selection to follow the pointer.
void drag_to(Workspace& workspace, const Drag& drag, const dvec2& pixel, bool snaps);

}  // namespace minirt
