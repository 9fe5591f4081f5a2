#include "app/window/actions/edit_actions.hpp"

#include <fmt/format.h>

#include "app/window/actions/add_actions.hpp"
#include "app/window/actions/render_actions.hpp"
#include "minirt/edit/placement.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/edit/steps.hpp"
#include "minirt/edit/transform.hpp"

namespace minirt {
namespace {

struct Subject {
    Id id;
    Element element;
};

std::optional<Subject> subject_at(const Workspace& workspace, std::optional<Id> id) {
    const std::optional<Element> element = id ? get_element(workspace.editor.scene(), *id) : std::nullopt;
    return id && element ? std::optional(Subject{*id, *element}) : std::nullopt;
}

std::optional<Id> object_in_the_middle(const Workspace& workspace) {
    const Projection projection = projection_of(workspace);
    const std::optional<Pick> pick = pick_at(workspace, projection.middle());
    const std::optional<Subject> seen = subject_at(workspace, pick ? std::optional(pick->id) : std::nullopt);
    const Scene& scene = workspace.editor.scene();
    const std::optional<Id> found = pick && seen && !is_plane(seen->element) ? pick->copy.value_or(pick->id)
                                                                             : object_nearest_middle(scene, projection);
    return found ? click_target(scene, *found, std::nullopt, false) : std::nullopt;
}

std::optional<Subject> subject_of(Workspace& workspace) {
    return edited_ids(workspace).empty() ? std::nullopt : subject_at(workspace, workspace.editor.selection());
}

dvec3 in_world(const Workspace& workspace, const dvec3& seen) {
    return along(nearest_world_axes(axes_of(workspace.view.camera)), seen);
}

}  // namespace

std::vector<Id> edited_ids(Workspace& workspace) {
    Editor& editor = workspace.editor;
    if (!editor.selection()) editor.select(object_in_the_middle(workspace));
    std::vector<Id> ids = editor.selected_roots();
    std::erase_if(ids, [&](Id id) { return is_locked(editor.scene(), id); });
    if (!editor.selection()) say(workspace, "There is nothing to edit: H opens the panel, to add a shape");
    if (editor.selection() && ids.empty()) say(workspace, "This is locked: the padlock in the panel's list unlocks it");
    return ids;
}

void select_next(Workspace& workspace, bool backwards) {
    Editor& editor = workspace.editor;
    editor.select(neighbour_of(editor.scene(), Id::Kind::object, editor.selection(), backwards));
    if (const std::optional<Id> id = editor.selection()) say(workspace, label_of(editor.scene(), *id));
}

bool set_field(Workspace& workspace, Id id, const Field& field, const Value& value) {
    if (id == render_line) return set_render_field(workspace, field, value);
    const std::optional<Element> element = get_element(workspace.editor.scene(), id);
    return element && edit(workspace, id, with_value(*element, field, value));
}

void raise_touched(Workspace& workspace, double taps) {
    const Touched touched = workspace.touched.value_or(Touched{});
    const std::optional<Subject> subject = touched.id == render_line
                                               ? Subject{render_line, settings_in_force(workspace)}
                                               : subject_at(workspace, touched.id);
    const Field* field = subject ? describe(subject->element).find(touched.field) : nullptr;
    if (!subject || field == nullptr) return say(workspace, "Touch a value in the panel first: H opens it");
    // A whole number cannot take the small steps of a held key.
    if (field->type == Field::Type::whole && std::abs(taps) < 1) return;
    const Value raised = stepped(*field, field->get(subject->element), touched.component, taps, workspace.reach);
    if (std::holds_alternative<std::monostate>(raised)) return;
    const Value value = tidied(*field, raised);
    const auto* number = std::get_if<double>(&value);
    if (set_field(workspace, subject->id, *field, raised) && number != nullptr) {
        say(workspace,
            fmt::format("{}: {} {:g}", label_of(workspace.editor.scene(), subject->id), field->name, *number));
    }
}

void duplicate_selection(Workspace& workspace) {
    const std::optional<Subject> subject = subject_of(workspace);
    if (!subject) return;
    if (subject->id.kind > Id::Kind::material) return say(workspace, "A scene has only one of these");
    const dvec3 side = in_world(workspace, {1, 0, 0});
    add_and_select(workspace, duplicated(subject->element, side, move_step(workspace.reach), workspace.editor.scene()));
}

void delete_selection(Workspace& workspace) {
    const std::optional<Subject> subject = subject_of(workspace);
    if (!subject) return;
    const std::string label = label_of(workspace.editor.scene(), subject->id);
    if (edit(workspace, subject->id, std::nullopt))
        say(workspace, fmt::format("Deleted {}. Ctrl+Z brings it back", label));
}

}  // namespace minirt
