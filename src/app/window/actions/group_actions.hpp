#pragma once

#include "app/window/workspace.hpp"

// The commands about groups, and about what is hidden or locked.

namespace minirt {

void group_selection(Workspace& workspace);
void ungroup_selection(Workspace& workspace);

/// Makes the selection a cutter of this role or, if it is one, a part again.
void toggle_role(Workspace& workspace, MemberRole role);

void hide_selection(Workspace& workspace);

/// Shows all that is hidden, and selects it.
void show_all(Workspace& workspace);

void toggle_lock(Workspace& workspace);

/// Opens the panel, and gives one of its boxes the keyboard.
void type_in(Workspace& workspace, PanelBox box);

}  // namespace minirt
