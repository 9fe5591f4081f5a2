// What the mouse does in the timeline's lanes. key_lanes_drawing.cpp draws them.

#include "app/window/ui/key_lanes.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/actions/key_actions.hpp"
#include "app/window/actions/time_actions.hpp"
#include "app/window/ui/theme.hpp"

namespace minirt {

using theme::em;

void KeyLanes::draw(Workspace& workspace) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float labels = std::min(em(6), room.x / 4);
    top_ = corner.y;
    axis_.place(corner.x + labels + em(0.5F), room.x - labels - em(1));
    ImGui::InvisibleButton("lanes", {std::max(room.x, 1.0F), std::max(room.y, 1.0F)});
    list_keys(workspace);
    follow_mouse(workspace);
    list_keys(workspace);

    const double time = workspace.editor.time();
    const double duration = lanes_[1].empty() ? 0 : lanes_[1].back().time;
    // The axis stays still under the mouse.
    if (!ImGui::IsItemActive()) axis_.fit(duration, std::exchange(fitted_time_, time) != time, time);
    draw_ruler(duration);
    draw_playhead(time);
    const std::vector<Id> selected = selected_keys(workspace);
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) draw_lane(workspace, lane, selected);
}

void KeyLanes::list_keys(const Workspace& workspace) {
    const Editor& editor = workspace.editor;
    Source source{editor.revision(), editor.structure_revision(), animated_subjects(workspace)};
    if (source == source_) return;
    lanes_ = {timed_keys(editor, source.subjects), timed_keys(editor.scene())};
    source_ = std::move(source);
}

void KeyLanes::follow_mouse(Workspace& workspace) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) axis_.zoom(io.MousePos.x, io.MouseWheel);
    if (ImGui::IsItemActivated()) press(workspace);
    if (ImGui::IsItemActive() && held_) drag_keys(workspace, *held_);
    if (ImGui::IsItemActive() && !held_) {
        const float x = io.MousePos.x;
        const std::optional<double> key = key_near(lanes_[0], x, em(0.2F));
        go_to_time(workspace, key.value_or(snapped_time(x, workspace.timeline.fps)));
    }
    if (ImGui::IsItemActive()) return;
    // A click on a key goes to it.
    if (const std::optional<HeldKeys> held = std::exchange(held_, {}); held && !held->has_moved && !io.KeyShift) {
        go_to_time(workspace, held->time);
        select_keys(workspace, keys_at(held->start, held->time));
    }
}

void KeyLanes::press(Workspace& workspace) {
    const Lane* lane = lane_at_pointer();
    const std::optional<double> time =
        lane != nullptr ? key_near(*lane, ImGui::GetMousePos().x, em(0.5F)) : std::nullopt;
    if (lane == nullptr && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) axis_.forget_zoom();
    if (!time) return;
    std::vector<Id> keys = keys_at(*lane, *time);
    const std::vector<Id> before = selected_keys(workspace);
    const bool is_among_others = std::ranges::includes(before, keys) && std::ranges::any_of(before, [&](Id key) {
                                     return workspace.editor.scene().keys[key.index]->time != *time;
                                 });
    if (ImGui::GetIO().KeyShift || is_among_others) keys.insert(keys.end(), before.begin(), before.end());
    select_keys(workspace, std::move(keys));
    held_ = HeldKeys{{}, *time};
    for (const Id key : selected_keys(workspace))
        held_->start.push_back({workspace.editor.scene().keys[key.index]->time, key});
    std::ranges::sort(held_->start);
}

void KeyLanes::drag_keys(Workspace& workspace, HeldKeys& held) const {
    held.has_moved = held.has_moved || ImGui::IsMouseDragging(ImGuiMouseButton_Left, em(0.2F));
    if (!held.has_moved || selected_keys(workspace).empty()) return;
    const float x = axis_.x_of(held.time) + ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0).x;
    // The earliest of them stops at time 0.
    const double least = held.time - held.start.front().time;
    move_keys(workspace, held.start, held.time, std::max(snapped_time(x, workspace.timeline.fps), least));
}

const KeyLanes::Lane* KeyLanes::lane_at_pointer() const {
    const float y = ImGui::GetMousePos().y;
    const float height = lane_middle(1) - lane_middle(0);
    if (y < lane_middle(0) - height / 2) return nullptr;
    return &lanes_.at(y < lane_middle(0) + height / 2 ? 0 : 1);
}

std::optional<double> KeyLanes::key_near(const Lane& lane, float x, float reach) const {
    const double time = axis_.time_at(x);
    auto nearest = std::ranges::lower_bound(lane, time, {}, &TimedKey::time);
    if (nearest != lane.begin() && (nearest == lane.end() || time - std::prev(nearest)->time < nearest->time - time))
        --nearest;
    if (nearest == lane.end() || std::abs(axis_.x_of(nearest->time) - x) > reach) return std::nullopt;
    return nearest->time;
}

/// A frame's time. The ruler's numbers attract the pointer, since frames may be closer than a hand can aim.
double KeyLanes::snapped_time(float x, double fps) const {
    const double tick = axis_.tick_for(em(4));
    const double round_time = std::round(axis_.time_at(x) / tick) * tick;
    return frame_time(std::abs(axis_.x_of(round_time) - x) <= em(0.3F) ? round_time : axis_.time_at(x), fps);
}

float KeyLanes::lane_middle(std::size_t lane) const { return top_ + em(2 + 1.25F * static_cast<float>(lane)); }

}  // namespace minirt
