#include "app/window/ui/timeline_strip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/window/actions/key_actions.hpp"
#include "app/window/actions/time_actions.hpp"
#include "app/window/ui/fonts.hpp"
#include "app/window/ui/widgets.hpp"

namespace minirt {
namespace {

using theme::em;

void draw_ease_menu(Workspace& workspace, const std::vector<Id>& keys) {
    const Element key = keys.empty() ? Keyframe{} : *workspace.editor.scene().keys[keys.front().index];
    const Field& field = *describe(key).find("ease");
    const std::string shown = std::get<std::string>(field.get(key));
    ImGui::BeginDisabled(keys.empty());
    ImGui::SetNextItemWidth(em(4.4F));
    const bool is_open = ImGui::BeginCombo("##ease", shown.c_str(), ImGuiComboFlags_NoArrowButton);
    if (!is_open) tooltip("How values get to this key from the one before");
    for (int row = 0; const std::string_view choice : field.choices) {
        if (is_open && list_row(row++, choice, choice == shown)) set_ease(workspace, std::string(choice));
    }
    if (is_open) ImGui::EndCombo();
    ImGui::EndDisabled();
}

/// Whether the active element has been edited at this time in a way that still holds for the whole film.
bool has_unkeyed_edits(const Editor& editor) {
    return editor.selection() && !unkeyed_edits(editor, *editor.selection()).empty();
}

void draw_key_controls(Workspace& workspace, bool is_wanted) {
    if (is_wanted) ImGui::PushStyleColor(ImGuiCol_Button, theme::accent_fill);
    command_button(workspace, "Key", em(4.6F), true, workspace.editor.selection() ? "Key" : "Key view");
    if (is_wanted) ImGui::PopStyleColor();
    // While playing, the keys under the playhead come and go too fast to act on.
    const auto keys = [&] { return workspace.timeline.playback ? selected_keys(workspace) : keys_to_edit(workspace); };
    ImGui::SameLine();
    command_button(workspace, "Delete key", em(5.4F), !keys().empty());
    ImGui::SameLine();
    draw_ease_menu(workspace, keys());
}

/// At the right of the row, with a note before them, as far as there is room.
void draw_film_buttons(Workspace& workspace, const std::string& note, ImU32 colour) {
    const float buttons = em(5) + 2 * (em(3) + ImGui::GetStyle().ItemSpacing.x);
    ImGui::SameLine(0, em(0.8F));
    const float start = ImGui::GetCursorPosX();
    const float spare = ImGui::GetContentRegionAvail().x - buttons;
    if (spare < 0) return ImGui::NewLine();
    if (ImGui::CalcTextSize(note.c_str()).x + em(0.5F) < spare) {
        plain_text(note, colour);
        ImGui::SameLine();
    }
    ImGui::SetCursorPosX(start + spare);
    command_button(workspace, "Turntable", em(5));
    ImGui::SameLine();
    command_button(workspace, "Film", em(3));
    ImGui::SameLine();
    command_button(workspace, "Timeline", em(3), true, "Hide");
}

}  // namespace

int TimelineStrip::height(const Workspace& workspace) {
    return workspace.timeline.is_shown ? static_cast<int>(6.4F * font_size(workspace.text_scale)) : 0;
}

void TimelineStrip::draw(Workspace& workspace) {
    const glm::vec2 picture = workspace.size;
    ImGui::SetNextWindowPos({0, picture.y});
    ImGui::SetNextWindowSize({picture.x, static_cast<float>(height(workspace))});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.75F), em(0.4F)});
    ImGui::Begin("timeline", nullptr,
                 fixed_window | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollbar |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar(2);
    // After a click elsewhere, Delete is no longer meant for the keys.
    const bool is_in_menu = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !ImGui::IsWindowHovered() && !is_in_menu)
        workspace.timeline.selected_keys.clear();
    ImGui::BeginDisabled(!accepts_edits(workspace));
    draw_time_controls(workspace);
    ImGui::SameLine(0, em(0.8F));
    const bool is_unkeyed = has_unkeyed_edits(workspace.editor);
    draw_key_controls(workspace, is_unkeyed);
    const double frame = std::floor(workspace.editor.time() * workspace.timeline.fps + 0.1);
    draw_film_buttons(workspace, is_unkeyed ? "Changed for all times, until keyed" : fmt::format("Frame {:.0f}", frame),
                      is_unkeyed ? theme::accent : theme::dim_text);
    lanes_.draw(workspace);
    ImGui::EndDisabled();
    ImGui::End();
    time_box_.end_frame(workspace);
}

void TimelineStrip::draw_time_controls(Workspace& workspace) {
    command_button(workspace, "Rewind", em(4.2F));
    ImGui::SameLine();
    command_button(workspace, "Play", em(3.6F), true, workspace.timeline.playback ? "Pause" : "Play");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(4));
    const double fps = workspace.timeline.fps;
    if (const std::optional<double> time = time_box_.draw(workspace.editor.time(), 1 / fps, "%.3f", false))
        go_to_time(workspace, time_box_.is_typing() ? *time : frame_time(*time, fps));
    tooltip("The time in seconds: drag it, or double-click it and type");
}

}  // namespace minirt
