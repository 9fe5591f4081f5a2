#include "app/window/actions/history_actions.hpp"

#include <algorithm>

#include "app/window/actions/view_actions.hpp"
#include "minirt/edit/steps.hpp"
#include "minirt/scene/start_view.hpp"

namespace minirt {
namespace {

/// What the user was looking through and had selected, in terms that another version of the scene can be asked about.
struct Focus {
    std::size_t camera_number = 0;  ///< Among the cameras that exist: versions differ in their empty slots.
    std::optional<Element> camera;
    std::optional<Id> selection;
    std::optional<Element> selected;
    std::vector<Id> selected_ids;
    std::map<Id::Kind, std::vector<Id>> of_selected_kinds;
};

Focus focus_of(const Workspace& workspace) {
    const Editor& editor = workspace.editor;
    const std::vector<Id> cameras = ids_of(editor.scene(), Id::Kind::camera);
    Focus focus{static_cast<std::size_t>(std::ranges::lower_bound(cameras, workspace.camera) - cameras.begin()),
                get_element(editor.scene(), workspace.camera), editor.selection(), editor.selected(),
                editor.selected_ids()};
    for (const Id id : focus.selected_ids) {
        if (!focus.of_selected_kinds.contains(id.kind))
            focus.of_selected_kinds[id.kind] = ids_of(editor.scene(), id.kind);
    }
    return focus;
}

void restore_focus(Workspace& workspace, const Focus& focus) {
    const Scene& scene = workspace.editor.scene();
    const std::vector<Id> cameras = ids_of(scene, Id::Kind::camera);
    workspace.camera = Id{Id::Kind::camera};
    if (!cameras.empty()) workspace.camera = cameras[focus.camera_number < cameras.size() ? focus.camera_number : 0];
    if (get_element(scene, workspace.camera) != focus.camera) go_home(workspace);
    workspace.reach = reach_of(scene, start_camera(scene, focus.camera_number).position);

    // Where lines have come or gone, a selected element's number may now be another's.
    std::set<Id::Kind> renumbered;
    for (const auto& [kind, ids] : focus.of_selected_kinds) {
        if (ids_of(scene, kind) != ids) renumbered.insert(kind);
    }
    std::vector<Id> kept = focus.selected_ids;
    std::erase_if(kept, [&](Id id) {
        return renumbered.contains(id.kind) && (id != focus.selection || get_element(scene, id) != focus.selected);
    });
    workspace.editor.select_several(std::move(kept), focus.selection);
}

/// `exchange` is given the version in the window, and returns the one to show instead.
template <class Exchange>
void change_version(Workspace& workspace, Exchange exchange, std::shared_ptr<Renderer> renderer = nullptr) {
    const Focus focus = focus_of(workspace);
    const double time = workspace.editor.time();
    OpenFile& file = workspace.file;
    Version next = exchange(
        Version{std::move(workspace.editor), std::move(file.document), file.baseline, std::move(file.restored_from)});
    show_version(workspace, std::move(next), std::move(renderer), time);
    restore_focus(workspace, focus);
}

/// A view that is a camera's stays with that camera, as it did when the edit was made.
bool step_editor(Workspace& workspace, bool (Editor::*step)()) {
    const bool was_home = !view_has_moved(workspace);
    const bool done = (workspace.editor.*step)();
    if (was_home && has_element(workspace.editor.scene(), workspace.camera)) go_home(workspace);
    return done;
}

}  // namespace

bool can_undo(const Workspace& workspace) { return workspace.editor.can_undo() || workspace.history.can_undo(); }

bool can_redo(const Workspace& workspace) {
    return workspace.editor.can_redo() || workspace.history.can_redo(workspace.editor);
}

void undo(Workspace& workspace) {
    if (!can_undo(workspace)) return say(workspace, "There is nothing to undo");
    if (step_editor(workspace, &Editor::undo)) return say(workspace, "Undone");
    change_version(workspace, [&](Version current) { return workspace.history.undo(std::move(current)); });
    say(workspace, "Undone: back to the previous version of the scene");
}

void redo(Workspace& workspace) {
    if (!can_redo(workspace)) return say(workspace, "There is nothing to redo");
    if (step_editor(workspace, &Editor::redo)) return say(workspace, "Redone");
    change_version(workspace, [&](Version current) { return workspace.history.redo(std::move(current)); });
    say(workspace, "Redone: on to the next version of the scene");
}

void push_version(Workspace& workspace, Version version, std::shared_ptr<Renderer> renderer) {
    const auto push = [&](Version current) { return workspace.history.push(std::move(current), std::move(version)); };
    change_version(workspace, push, std::move(renderer));
}

}  // namespace minirt
