#pragma once

#include "app/window/workspace.hpp"

namespace minirt {

/// Writes the view, fully refined and with no overlays, to a new PNG file in the working folder.
void take_screenshot(Workspace& workspace);

/// Starts drawing the screenshots that have been asked for, once the renderer has caught up with the edits.
void develop_screenshots(Workspace& workspace);

}  // namespace minirt
