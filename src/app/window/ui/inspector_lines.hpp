#pragma once

#include "app/window/platform/blit.hpp"
#include "app/window/workspace.hpp"

namespace minirt {

/// The pinned rays, the frustum and the tree's boxes, as they are seen through `projection`.
std::vector<ScreenLine> inspector_lines(const Workspace& workspace, const Projection& projection);

}  // namespace minirt
