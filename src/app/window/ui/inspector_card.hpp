#pragma once

#include "app/window/workspace.hpp"

namespace minirt {

/// The report on the inspected pixel, or else on the compared picture. `room` is the picture's width.
void draw_inspector_card(const Workspace& workspace, float room);

}  // namespace minirt
