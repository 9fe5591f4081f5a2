#pragma once

#include "app/window/workspace.hpp"

namespace minirt {

/// Draws the lights' markers and the selection's handles.
void draw_gizmos(const Workspace& workspace, const Projection& projection);

}  // namespace minirt
