#pragma once

#include "app/window/workspace.hpp"
#include "minirt/edit/shared_fields.hpp"

// Edits of one field. If the element is among the selection's roots, they apply to all of those that have the field
// and are not locked. Each complains and returns false if it is refused.

namespace minirt {

/// The elements that an edit of this field of `id` applies to.
std::vector<Id> ids_edited_with(const Editor& editor, Id id, const Field& field);

bool change_field(Workspace& workspace, Id id, const Field& field, const ValueChange& change);

/// A group's name, `in` and `role` are set as the commands for groups would.
bool set_field(Workspace& workspace, Id id, const Field& field, const Value& value);

/// Sets `hidden` or `locked`.
void set_flag(Workspace& workspace, Id id, std::string_view name, bool is_set);

/// Raises the value last touched in the panel.
void raise_touched(Workspace& workspace, double taps);

}  // namespace minirt
