#include "app/window/actions/edit_actions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/window/actions/view_actions.hpp"
#include "minirt/edit/grouping.hpp"
#include "minirt/edit/removal.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/edit/steps.hpp"
#include "minirt/scene/groups.hpp"

namespace minirt {
namespace {

std::optional<Id> thing_in_the_middle(const Workspace& workspace) {
    const Scene& scene = workspace.editor.scene();
    const Projection projection = projection_of(workspace);
    const std::optional<Pick> pick = pick_at(workspace, projection.middle());
    const bool is_seen = pick && !is_plane(get_element(scene, pick->id).value());
    const std::optional<Id> seen =
        is_seen ? click_target(scene, pick->copy.value_or(pick->id), {}, false) : std::nullopt;
    return seen ? seen : object_nearest_middle(scene, projection);
}

void add_duplicates(Workspace& workspace, const std::vector<Id>& ids, Duplicator::Groups groups) {
    Editor& editor = workspace.editor;
    const dvec3 right = nearest_world_axes(axes_of(workspace.view.camera)).right;
    if (!show_result(workspace, workspace.duplicator.duplicate(editor, ids, groups, right, move_step(workspace.reach))))
        return;
    const std::vector<Id>& added = editor.selected_ids();
    if (added.size() == 1 && added.front().kind == Id::Kind::camera) look_through(workspace, added.front());
}

}  // namespace

std::vector<Id> edited_ids(Workspace& workspace) {
    Editor& editor = workspace.editor;
    if (!editor.selection()) editor.select(thing_in_the_middle(workspace));
    std::vector<Id> ids = editor.selected_roots();
    std::erase_if(ids, [&](Id id) { return is_locked(editor.scene(), id); });
    if (!editor.selection()) say(workspace, "There is nothing to edit: H opens the panel, to add a shape");
    if (editor.selection() && ids.empty()) say(workspace, "This is locked: the padlock in the panel's list unlocks it");
    return ids;
}

bool show_result(Workspace& workspace, EditResult result) {
    if (!result.message.empty()) (result.is_refused ? complain : say)(workspace, std::move(result.message));
    return !result.is_refused;
}

void select_next(Workspace& workspace, bool backwards) {
    Editor& editor = workspace.editor;
    editor.select(next_sibling(editor.scene(), editor.selection(), backwards));
    if (const std::optional<Id> id = editor.selection()) say(workspace, label_of(editor.scene(), *id));
}

void select_all(Workspace& workspace) {
    Editor& editor = workspace.editor;
    editor.select_several(selectable_ids(editor.scene()), editor.selection());
    say(workspace, "Selected " + label_of(editor.scene(), editor.selected_ids()));
}

void duplicate_selection(Workspace& workspace) {
    const std::vector<Id> ids = edited_ids(workspace);
    if (!ids.empty()) add_duplicates(workspace, ids, Duplicator::Groups::duplicated);
}

void instance_selection(Workspace& workspace) {
    Editor& editor = workspace.editor;
    const std::vector<Id> ids = edited_ids(workspace);
    if (ids.empty()) return;
    const bool are_groups = std::ranges::all_of(ids, [&](Id id) { return pose_of(editor.scene(), id) != nullptr; });
    if (are_groups || show_result(workspace, make_group(editor, ids)))
        add_duplicates(workspace, are_groups ? ids : editor.selected_ids(), Duplicator::Groups::instanced);
}

void delete_selection(Workspace& workspace) {
    const std::vector<Id> ids = edited_ids(workspace);
    if (!ids.empty()) remove_elements(workspace, ids, "Deleted " + label_of(workspace.editor.scene(), ids));
}

void remove_elements(Workspace& workspace, const std::vector<Id>& ids, std::string_view notice) {
    const Removal removal = removal_of(workspace.editor.scene(), ids);
    if (!edit(workspace, removal.changes)) return;
    workspace.editor.select(std::nullopt);
    say(workspace, fmt::format("{}. {}", notice, removal.remark.empty() ? "Ctrl+Z brings it back" : removal.remark));
}

}  // namespace minirt
