#pragma once

#include "app/window/workspace.hpp"

namespace minirt {

/// Starts writing the picture as it is now, fully refined and with no overlays, to a new PNG file in the working
/// folder. It renders in the background, and later edits do not affect it.
void take_screenshot(Workspace& workspace);

/// Stops every screenshot that is not yet written. False if there is none.
bool cancel_screenshots(Workspace& workspace);

}  // namespace minirt
