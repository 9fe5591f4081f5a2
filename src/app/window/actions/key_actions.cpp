#include "app/window/actions/key_actions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/window/actions/edit_actions.hpp"
#include "app/window/actions/time_actions.hpp"
#include "app/window/actions/view_actions.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/edit/transform.hpp"

namespace minirt {
namespace {

bool edit_keys(Workspace& workspace, const Changes& changes) {
    bool is_done = false;
    keeping_view_on_camera(workspace, [&] { is_done = edit(workspace, changes); });
    return is_done;
}

/// Makes the view the camera's, in a step of its own. A scene with no camera first gets the one that it opens with, so
/// that there is a view to set out from at time 0.
bool put_view_in_camera(Workspace& workspace) {
    if (!current_camera(workspace)) {
        const Camera view = workspace.view.camera;
        const Id id = next_id(workspace.editor.scene(), Id::Kind::camera);
        if (!edit(workspace, id, rounded(home_of(workspace)))) return false;
        workspace.view.camera = view;
        workspace.editor.end_step();
    }
    return take_view(workspace);
}

std::string keyed_fields_text(const Scene& scene, std::span<const Id> keys) {
    std::string text;
    for (const Id key : keys) {
        for (const KeyedValue& value : scene.keys[key.index]->values)
            text += (text.empty() ? ": " : ", ") + value.field;
    }
    return text;
}

}  // namespace

void key_selection_or_view(Workspace& workspace) {
    Editor& editor = workspace.editor;
    if (workspace.timeline.playback) toggle_playing(workspace);
    go_to_time(workspace, editor.time());
    if (!editor.selection() && !put_view_in_camera(workspace)) return;
    const std::vector<Id> ids = editor.selection() ? edited_ids(workspace) : animated_subjects(workspace);
    if (ids.empty()) return;
    std::optional<std::string> problem;
    keeping_view_on_camera(workspace, [&] { problem = set_keys(editor, ids); });
    if (problem) return complain(workspace, *problem);
    if (ids.size() > 1) return say(workspace, fmt::format("Keyed {} things at {:.4g} s", ids.size(), editor.time()));
    say(workspace, fmt::format("Keyed {} at {:.4g} s{}", label_of(editor.scene(), ids.front()), editor.time(),
                               keyed_fields_text(editor.scene(), keys_to_edit(workspace))));
}

std::vector<Id> selected_keys(const Workspace& workspace) {
    if (workspace.timeline.selected_with != workspace.editor.shared_selection()) return {};
    std::vector<Id> keys = workspace.timeline.selected_keys;
    std::erase_if(keys, [&](Id key) { return !has_element(workspace.editor.scene(), key); });
    return keys;
}

void select_keys(Workspace& workspace, std::vector<Id> keys) {
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    workspace.timeline.selected_keys = std::move(keys);
    workspace.timeline.selected_with = workspace.editor.shared_selection();
}

std::vector<Id> keys_to_edit(const Workspace& workspace) {
    if (std::vector<Id> keys = selected_keys(workspace); !keys.empty()) return keys;
    return keys_at(timed_keys(workspace.editor, animated_subjects(workspace)), workspace.editor.time());
}

void delete_keys(Workspace& workspace) {
    Changes changes;
    for (const Id key : keys_to_edit(workspace)) changes.push_back({key, std::nullopt});
    if (changes.empty()) return say(workspace, "There is no key here: click one in the timeline");
    if (!edit_keys(workspace, changes)) return;
    say(workspace, changes.size() == 1 ? "Deleted the key. Ctrl+Z brings it back"
                                       : fmt::format("Deleted {} keys. Ctrl+Z brings them back", changes.size()));
}

void set_ease(Workspace& workspace, const Value& ease) {
    Changes changes;
    for (const Id id : keys_to_edit(workspace)) {
        const Element key = *workspace.editor.scene().keys[id.index];
        changes.push_back({id, with_value(key, *describe(key).find("ease"), ease)});
    }
    edit_keys(workspace, changes);
}

void move_keys(Workspace& workspace, std::span<const TimedKey> start, double from, double to) {
    if (const auto changes = moved_keys(workspace.editor.scene(), start, from, to, workspace.timeline.fps))
        edit_keys(workspace, *changes);
}

}  // namespace minirt
