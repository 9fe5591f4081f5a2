#pragma once

#include "app/window/workspace.hpp"
#include "minirt/app/window.hpp"

namespace minirt {

/// Loads the scene that the program was started with. If that takes more than a moment, this returns with an empty
/// scene in its place, which cannot be edited, and the event loop takes in the real one. Then `arrived` is called.
void load_first_scene(Workspace& workspace, const SceneSource& source, const WindowOptions& options,
                      const std::function<void()>& arrived);

}  // namespace minirt
