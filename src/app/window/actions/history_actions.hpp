#pragma once

#include "app/window/workspace.hpp"

// Undo and redo, within a version of the scene and from one version to the next.

namespace minirt {

void undo(Workspace& workspace);
void redo(Workspace& workspace);
bool can_undo(const Workspace& workspace);
bool can_redo(const Workspace& workspace);

/// Puts another version of the scene in the window, as one step that can be undone. `renderer` draws it.
/// The view stays unless its camera differs there, and the selection stays if it is surely the same element.
void push_version(Workspace& workspace, Version version, std::shared_ptr<Renderer> renderer);

}  // namespace minirt
