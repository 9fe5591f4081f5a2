#pragma once

#include "app/window/workspace.hpp"

// The clipboard holds `.rt` text, in the scene's coordinates.

namespace minirt {

void copy_selection(Workspace& workspace);
void cut_selection(Workspace& workspace);

/// Adds the clipboard's lines, and selects them.
void paste(Workspace& workspace);

}  // namespace minirt
