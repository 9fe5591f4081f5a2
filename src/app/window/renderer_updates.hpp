#pragma once

#include "app/window/picture/viewport.hpp"
#include "app/window/workspace.hpp"

// Keeps the renderer in step with the editor's scene. Most edits update it in place. When that would be slow, or a
// photo is using it, a new renderer is built in the background while the old one stays on show.

namespace minirt {

/// Passes pending edits to the renderer, or leaves them for a later call if it is in use. Returns when to call again.
Time update_renderer(Workspace& workspace, Viewport& viewport);

/// Whether the renderer has every edit.
bool is_renderer_current(const Workspace& workspace);

}  // namespace minirt
