#pragma once

#include "minirt/edit/edit_result.hpp"
#include "minirt/edit/editor.hpp"

// Edits of which element is in which group. They move nothing in space, and refuse what would. No element of `ids` is
// inside another.

namespace minirt {

/// Puts them in a new group, and selects it. It is in the innermost group that holds them all, and has its origin
/// under their middle.
EditResult make_group(Editor& editor, const std::vector<Id>& ids);

/// Replaces each group or copy by its members, and selects those. A group's copies stay. Its cutters become parts.
EditResult ungroup(Editor& editor, const std::vector<Id>& ids);

/// With no group, out of all groups.
EditResult move_into(Editor& editor, const std::vector<Id>& ids, std::optional<Id> group);

/// Gives the role to `cutter`, which is one of `ids`, and puts it with the rest: in their group if they are one or have
/// one.
EditResult cut_out(Editor& editor, const std::vector<Id>& ids, Id cutter, MemberRole role);

/// Gives them all the role, unless `cutter`, which is one of them, is in no group. That is `cut_out`.
EditResult set_role(Editor& editor, const std::vector<Id>& ids, Id cutter, MemberRole role);

/// Its members, copies and keys follow.
EditResult rename_group(Editor& editor, Id group, const std::string& name);

}  // namespace minirt
