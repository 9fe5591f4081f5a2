#pragma once

#include "app/window/workspace.hpp"

namespace minirt {

/// Draws the errors that kept a scene from opening, or the warnings of one that opened, within `room` pixels of the
/// left edge.
void draw_problem_card(Workspace& workspace, float room, float opacity);

}  // namespace minirt
