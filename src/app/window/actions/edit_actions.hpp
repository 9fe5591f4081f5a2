#pragma once

#include "app/window/workspace.hpp"
#include "minirt/scene/description.hpp"

// What commands do to the scene. Directions are the picture's right, up and ahead, and give way to the nearest world
// axes. With nothing selected, an edit selects the object nearest the middle of the view.

namespace minirt {

/// What an edit applies to: the selection's roots, but for those that are locked. If that is nothing, it says why.
std::vector<Id> edited_ids(Workspace& workspace);

void select_next(Workspace& workspace, bool backwards);

/// Edits one field of an element, or complains and returns false.
bool set_field(Workspace& workspace, Id id, const Field& field, const Value& value);

/// Raises the value last touched in the panel.
void raise_touched(Workspace& workspace, double taps);

void duplicate_selection(Workspace& workspace);
void delete_selection(Workspace& workspace);

}  // namespace minirt
