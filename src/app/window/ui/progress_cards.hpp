#pragma once

#include "app/window/workspace.hpp"

namespace minirt {

/// Draws how far a photo and a slow load have got, each with a button to cancel it, left of `right_edge`. Returns when
/// to draw them again.
Time draw_progress_cards(Workspace& workspace, float right_edge);

}  // namespace minirt
