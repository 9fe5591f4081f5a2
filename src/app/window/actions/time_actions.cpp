#include "app/window/actions/time_actions.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/actions/view_actions.hpp"
#include "minirt/edit/keying.hpp"

namespace minirt {
namespace {

void show_time(Workspace& workspace, double time) {
    keeping_view_on_camera(workspace, [&] { workspace.editor.set_time(time); });
}

/// A key's time may be written with fewer digits than its frame's, and an edit there must not add a second key.
double frame_or_key_near(const Workspace& workspace, double time) {
    const double frame = frame_time(time, workspace.timeline.fps);
    for (const std::optional<Keyframe>& key : workspace.editor.scene().keys) {
        if (key && std::abs(key->time - frame) * workspace.timeline.fps < 0.1) return key->time;
    }
    return frame;
}

}  // namespace

void toggle_timeline(Workspace& workspace) {
    const bool was_shown = workspace.timeline.is_shown;
    go_to_time(workspace, 0);
    workspace.timeline.is_shown = !was_shown;
}

void go_to_time(Workspace& workspace, double time) {
    workspace.timeline.is_shown = true;
    workspace.timeline.playback.reset();
    workspace.timeline.selected_keys.clear();
    show_time(workspace, std::clamp(time, 0.0, limits::magnitude));
}

void step_frames(Workspace& workspace, double count) {
    go_to_time(workspace, frame_or_key_near(workspace, workspace.editor.time() + count / workspace.timeline.fps));
}

void go_to_next_key(Workspace& workspace, bool backwards) {
    const Editor& editor = workspace.editor;
    std::vector<TimedKey> keys = timed_keys(editor, animated_subjects(workspace));
    if (keys.empty()) keys = timed_keys(editor.scene());
    if (backwards) {
        const auto here = std::ranges::lower_bound(keys, editor.time(), {}, &TimedKey::time);
        return go_to_time(workspace, here == keys.begin() ? 0 : std::prev(here)->time);
    }
    const auto next = std::ranges::upper_bound(keys, editor.time(), {}, &TimedKey::time);
    next == keys.end() ? say(workspace, "There is no later key") : go_to_time(workspace, next->time);
}

void toggle_playing(Workspace& workspace) {
    if (workspace.timeline.playback) return step_frames(workspace, 0);
    const double duration = workspace.editor.duration();
    const double time = workspace.editor.time();
    go_to_time(workspace, time < duration || duration == 0 ? time : 0);
    if (duration == 0) return say(workspace, "Nothing moves yet: go to a later time, move something, and press Key");
    workspace.timeline.playback = {workspace.editor.time(), now(), now()};
}

bool advance_playback(Workspace& workspace) {
    std::optional<Timeline::Playback>& playback = workspace.timeline.playback;
    if (!playback || now() < playback->next_step) return false;
    const double duration = workspace.editor.duration();
    // What is in the mouse's hold must stay where it was taken.
    if (duration == 0 || workspace.drag || !accepts_edits(workspace)) {
        playback.reset();
        return true;
    }
    playback->next_step = now() + frame_period / 2;
    const double time = std::fmod(playback->time + (now() - playback->start).count(), duration);
    show_time(workspace, std::floor(1000 * time) / 1000);  // An edit may make a key at this time.
    return true;
}

std::vector<Id> animated_subjects(const Workspace& workspace) {
    if (workspace.editor.selection()) return workspace.editor.selected_roots();
    const std::optional<Id> camera = current_camera(workspace);
    return camera ? std::vector{*camera} : std::vector<Id>();
}

}  // namespace minirt
