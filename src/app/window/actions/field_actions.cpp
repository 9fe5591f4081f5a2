#include "app/window/actions/field_actions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/window/actions/edit_actions.hpp"
#include "app/window/actions/render_actions.hpp"
#include "minirt/edit/grouping.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/edit/steps.hpp"
#include "minirt/scene/groups.hpp"

namespace minirt {

std::vector<Id> ids_edited_with(const Editor& editor, Id id, const Field& field) {
    const std::vector<Id>& roots = editor.selected_roots();
    std::vector<Id> ids = std::ranges::binary_search(roots, id) ? roots : std::vector{id};
    const bool is_flag = field.name == "locked" || field.name == "hidden";
    if (!is_flag) std::erase_if(ids, [&](Id each) { return is_locked(editor.scene(), each); });
    return ids;
}

bool change_field(Workspace& workspace, Id id, const Field& field, const ValueChange& change) {
    if (id == render_line) return set_render_field(workspace, field, change(field.get(settings_in_force(workspace))));
    const Editor& editor = workspace.editor;
    const Changes changes = field_changes(editor.scene(), ids_edited_with(editor, id, field), field, change);
    return !changes.empty() && edit(workspace, changes);
}

bool set_field(Workspace& workspace, Id id, const Field& field, const Value& value) {
    Editor& editor = workspace.editor;
    if (id.kind == Id::Kind::group && field.name == "name")
        return show_result(workspace, rename_group(editor, id, std::get<std::string>(tidied(field, value))));
    if (field.name == "in") {
        const std::optional<Id> group = find_group(editor.scene(), std::get<std::string>(value));
        return show_result(workspace, move_into(editor, ids_edited_with(editor, id, field), group));
    }
    if (field.name == "role") {
        Element example = Body{};
        field.set(example, value);
        const MemberRole role = membership_of(example)->role;
        return show_result(workspace, set_role(editor, ids_edited_with(editor, id, field), id, role));
    }
    return change_field(workspace, id, field, [&](const Value&) { return value; });
}

void set_flag(Workspace& workspace, Id id, std::string_view name, bool is_set) {
    set_field(workspace, id, *describe(Group{}).find(name), is_set ? "yes" : "no");
}

void raise_touched(Workspace& workspace, double taps) {
    const Touched touched = workspace.touched.value_or(Touched{});
    const auto element = [&]() -> std::optional<Element> {
        if (touched.id == render_line) return settings_in_force(workspace);
        return get_element(workspace.editor.scene(), touched.id);
    };
    const std::optional<Element> before = element();
    const Field* field = before ? describe(*before).find(touched.field) : nullptr;
    if (!before || field == nullptr) return say(workspace, "Touch a value in the panel first: H opens it");
    // A whole number cannot take the small steps of a held key.
    if (field->type == Field::Type::whole && std::abs(taps) < 1) return;
    if (std::holds_alternative<std::monostate>(field->get(*before))) return;
    const auto raised = [&](const Value& value) {
        return stepped(*field, value, touched.component, taps, workspace.reach);
    };
    if (!change_field(workspace, touched.id, *field, raised)) return;
    const Value value = tidied(*field, raised(field->get(*before)));
    if (const auto* number = std::get_if<double>(&value)) {
        const std::string label = touched.id == render_line ? "render" : label_of(workspace.editor.scene(), touched.id);
        say(workspace, fmt::format("{}: {} {:g}", label, field->name, *number));
    }
}

}  // namespace minirt
