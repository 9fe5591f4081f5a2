#pragma once

#include "app/window/workspace.hpp"

// The commands that select, duplicate and delete. With nothing selected, an edit selects the thing nearest the middle
// of the view.

namespace minirt {

/// What an edit applies to: the selection's roots, but for those that are locked. If that is nothing, it says why.
std::vector<Id> edited_ids(Workspace& workspace);

/// Says what an edit did, or complains. False if it was refused.
bool show_result(Workspace& workspace, EditResult result);

void select_next(Workspace& workspace, bool backwards);
void select_all(Workspace& workspace);

void duplicate_selection(Workspace& workspace);

/// Adds a `copy` line for each selected group or copy. Anything else is grouped first.
void instance_selection(Workspace& workspace);

void delete_selection(Workspace& workspace);

/// `notice` is the first sentence of what it says: "Deleted box 1".
void remove_elements(Workspace& workspace, const std::vector<Id>& ids, std::string_view notice);

}  // namespace minirt
