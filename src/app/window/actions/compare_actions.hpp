#pragma once

#include "app/window/workspace.hpp"

// Holding another program's picture against the view.

namespace minirt {

void ask_to_compare(Workspace& workspace);

/// Compares in the background, and then shows the difference.
void compare_with(Workspace& workspace, const std::filesystem::path& file);

/// Goes round their picture, ours and the difference.
void flip_comparison(Workspace& workspace);

/// Compares again when the picture's file changes, and forgets it when the scene does. True if there is news to show.
bool update_comparison(Workspace& workspace);

/// What to show in place of the view: null unless a picture has been compared, and the camera is still where it was.
const Framebuffer* shown_comparison(const Workspace& workspace);

}  // namespace minirt
