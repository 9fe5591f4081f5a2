#include "app/window/actions/group_actions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/window/actions/edit_actions.hpp"
#include "app/window/actions/field_actions.hpp"
#include "minirt/edit/grouping.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/scene/groups.hpp"

namespace minirt {

void group_selection(Workspace& workspace) {
    const std::vector<Id> ids = edited_ids(workspace);
    if (!ids.empty()) show_result(workspace, make_group(workspace.editor, ids));
}

void ungroup_selection(Workspace& workspace) {
    const std::vector<Id> ids = edited_ids(workspace);
    if (!ids.empty()) show_result(workspace, ungroup(workspace.editor, ids));
}

void toggle_role(Workspace& workspace, MemberRole role) {
    const std::vector<Id> ids = edited_ids(workspace);
    if (ids.empty()) return;
    const Id cutter = active_among(ids, workspace.editor.selection());
    const bool has_role = membership_of(workspace.editor.scene(), cutter).role == role;
    if (ids.size() > 1 && !has_role) {
        show_result(workspace, cut_out(workspace.editor, ids, cutter, role));
        return;
    }
    show_result(workspace, set_role(workspace.editor, ids, cutter, has_role ? MemberRole::part : role));
}

void hide_selection(Workspace& workspace) {
    Editor& editor = workspace.editor;
    const std::vector<Id> ids = edited_ids(workspace);
    if (ids.empty()) return;
    const std::size_t revision = editor.revision();
    edit(workspace, field_changes(editor.scene(), ids, *describe(Group{}).find("hidden"),
                                  [](const Value&) { return Value("yes"); }));
    if (editor.revision() == revision) return say(workspace, "Hiding this changes nothing");
    say(workspace, fmt::format("Hid {}. Ctrl+Shift+H shows everything", label_of(editor.scene(), ids)));
    editor.select(std::nullopt);
}

void show_all(Workspace& workspace) {
    const Scene& scene = workspace.editor.scene();
    std::vector<Id> ids;
    for (const Id::Kind kind : {Id::Kind::object, Id::Kind::light, Id::Kind::group, Id::Kind::copy}) {
        std::ranges::copy_if(ids_of(scene, kind), back_inserter(ids),
                             [&](Id id) { return membership_of(scene, id).is_hidden; });
    }
    if (ids.empty()) return say(workspace, "Nothing is hidden");
    const auto shown = [](const Value&) { return Value("no"); };
    if (!edit(workspace, field_changes(scene, ids, *describe(Group{}).find("hidden"), shown))) return;
    say(workspace, "Showed " + label_of(scene, ids));
    workspace.editor.select_several(std::move(ids));
}

void toggle_lock(Workspace& workspace) {
    const Editor& editor = workspace.editor;
    const std::vector<Id> ids = editor.selected_roots();
    if (ids.empty()) return say(workspace, "Select something to lock or unlock");
    const Id lead = active_among(ids, editor.selection());
    if (describe(editor.scene(), lead).find("locked") == nullptr) return say(workspace, "This cannot be locked");
    const bool locks = !membership_of(editor.scene(), lead).is_locked;
    set_flag(workspace, lead, "locked", locks);
    say(workspace, (locks ? "Locked " : "Unlocked ") + label_of(editor.scene(), ids));
}

void type_in(Workspace& workspace, PanelBox box) {
    const Editor& editor = workspace.editor;
    const std::vector<Id>& ids = editor.selected_roots();
    if (box == PanelBox::name && (ids.size() != 1 || describe(editor.scene(), ids.front()).find("name") == nullptr))
        return say(workspace, "Select one thing that can have a name");
    workspace.show_panel = true;
    workspace.wanted_box = box;
}

}  // namespace minirt
