#pragma once

#include <span>

#include "app/window/workspace.hpp"
#include "minirt/edit/keying.hpp"

// The edits that make, move and delete an animation's keys.

namespace minirt {

/// Keys the selection at the present time. With none, it keys the view in the scene's camera, and adds one if need be.
void key_selection_or_view(Workspace& workspace);

/// The keys that were clicked in the timeline, in order of id.
std::vector<Id> selected_keys(const Workspace& workspace);
void select_keys(Workspace& workspace, std::vector<Id> keys);

/// The selected keys or else those of the selection or the view at the present time: what the next two act on.
std::vector<Id> keys_to_edit(const Workspace& workspace);
void delete_keys(Workspace& workspace);
void set_ease(Workspace& workspace, const Value& ease);

/// As `moved_keys`. Where they cannot go, they stay where they last could.
void move_keys(Workspace& workspace, std::span<const TimedKey> start, double from, double to);

}  // namespace minirt
