#pragma once

#include "app/window/workspace.hpp"

// Following what other programs do to the scene's file. A reload is a step in the undo history.

namespace minirt {

/// Reads the scene's file again, asking first if that would replace unsaved edits.
void reload(Workspace& workspace, Strictness strictness);

/// Has another go at a version that failed to load: a texture that it lacked may be there by now.
void retry_reload(Workspace& workspace);

/// Reloads the file if it has changed. False if it has not.
bool reload_if_changed(Workspace& workspace);

}  // namespace minirt
