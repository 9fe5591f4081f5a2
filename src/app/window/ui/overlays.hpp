#pragma once

#include "app/window/picture/viewport.hpp"
#include "app/window/workspace.hpp"

namespace minirt {

/// Tells a newcomer the first few keys.
void show_hint(Workspace& workspace);

/// Draws the notice, the frame rate or the samples, any progress, the scene's problems and the heat map's legend, left
/// of `right_edge`. Returns when one of them next changes by itself.
Time draw_overlays(Workspace& workspace, const Viewport& viewport, float right_edge);

}  // namespace minirt
