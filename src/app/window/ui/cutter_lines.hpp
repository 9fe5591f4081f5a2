#pragma once

#include "app/window/platform/blit.hpp"
#include "app/window/workspace.hpp"

namespace minirt {

/// The wire frames of the selected cutters, which the picture shows only by what they remove.
std::vector<ScreenLine> cutter_lines(const Workspace& workspace, const Projection& projection);

}  // namespace minirt
