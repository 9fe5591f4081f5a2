#pragma once

#include "app/window/workspace.hpp"
#include "minirt/scene/description.hpp"

// What commands do to the scene. Directions are the picture's right, up and ahead, and give way to the nearest world
// axes. With nothing selected, an edit selects the object nearest the middle of the view.

namespace minirt {

/// What an edit applies to: the selection's roots, but for those that are locked. If that is nothing, it says why.
std::vector<Id> edited_ids(Workspace& workspace);

void select_next(Workspace& workspace, bool backwards);

void move_selection(Workspace& workspace, const dvec3& taps);
void turn_selection(Workspace& workspace, const dvec3& axis, double taps);
void grow_selection(Workspace& workspace, double taps);
void lengthen_selection(Workspace& workspace, double taps);

/// Stands the selection on its next side.
void restand_selection(Workspace& workspace);

/// Edits one field of an element, or complains and returns false.
bool set_field(Workspace& workspace, Id id, const Field& field, const Value& value);

/// Moves the selected light, or else the first.
void move_light(Workspace& workspace, const dvec3& taps);

/// Raises the value last touched in the panel.
void raise_touched(Workspace& workspace, double taps);

void duplicate_selection(Workspace& workspace);
void delete_selection(Workspace& workspace);

}  // namespace minirt
