#include "app/window/ui/panel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/window/actions/add_actions.hpp"
#include "app/window/actions/history_actions.hpp"
#include "app/window/actions/render_actions.hpp"
#include "app/window/actions/view_actions.hpp"
#include "app/window/ui/fonts.hpp"
#include "app/window/ui/widgets.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/format/asset_files.hpp"
#include "minirt/scene/groups.hpp"

namespace minirt {
namespace {

using theme::em;

struct PanelButton {
    std::string_view command;
    bool enabled = true;
    std::string label;
};

void button_row(Workspace& workspace, const std::vector<PanelButton>& buttons) {
    const float width = shared_width(static_cast<int>(buttons.size()));
    for (const PanelButton& button : buttons) {
        if (&button != buttons.data()) ImGui::SameLine();
        command_button(workspace, button.command, width, button.enabled, button.label);
    }
}

void draw_file_part(Workspace& workspace) {
    bold_text(scene_name(workspace) + (has_unsaved_work(workspace) ? "*" : ""));
    ImGui::Spacing();
    button_row(workspace, {{"New"}, {"Open"}, {"Save"}, {"Save as"}});
    button_row(workspace, {{"Undo", can_undo(workspace)}, {"Redo", can_redo(workspace)}, {"Photo"}, {"Help"}});
    const bool has_problems = !workspace.problems.diagnostics.empty() && now() > workspace.problems_until;
    if (has_problems && ImGui::Button("Show the file's problems", {-1, 0}))
        show_problems(workspace, workspace.problems);
}

void draw_add_menu(Workspace& workspace) {
    ImGui::PushStyleColor(ImGuiCol_Button, theme::accent_fill);
    if (ImGui::Button("+  Add a shape, light or camera", {-1, 0})) ImGui::OpenPopup("add");
    ImGui::PopStyleColor();
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + em(0.2F)});
    ImGui::SetNextWindowSize({ImGui::GetItemRectSize().x, 0});
    if (!ImGui::BeginPopup("add")) return;
    const float width = shared_width(3);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    for (int column = 0; const Description& description : descriptions()) {
        // The view's settings add the `render` line, and commands add the other three.
        using enum Id::Kind;
        const Id::Kind kind = kind_of(description.blank);
        if (kind == render || kind == group || kind == copy || kind == key) continue;
        if (&description == &describe(PointLight{})) {
            ImGui::Spacing();
            column = 0;
        }
        if (column++ % 3 != 0) ImGui::SameLine();
        const Scene& scene = workspace.editor.scene();
        const Id id = next_id(scene, kind);
        if (!ImGui::Button(std::string(description.noun).c_str(), {width, em(1.7F)})) continue;
        has_element(scene, id) ? workspace.editor.select(id) : add_in_view(workspace, description);
        ImGui::CloseCurrentPopup();
    }
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

/// The buttons about groups, for a selection that can be in one.
void draw_group_buttons(Workspace& workspace, Id lead) {
    const Scene& scene = workspace.editor.scene();
    const bool is_one_group = workspace.editor.selected_roots().size() == 1 && pose_of(scene, lead) != nullptr;
    const bool can_cut = lead.kind != Id::Kind::light;
    const MemberRole role = membership_of(scene, lead).role;
    button_row(workspace, {{is_one_group ? "Ungroup" : "Group"},
                           {"Instance"},
                           {"Cut out", can_cut, role == MemberRole::cut ? "Uncut" : ""},
                           {"Clip", can_cut, role == MemberRole::clip ? "Unclip" : ""}});
}

}  // namespace

int Panel::width(const Workspace& workspace) {
    return workspace.show_panel ? static_cast<int>(20 * font_size(workspace.text_scale)) : 0;
}

void Panel::draw(Workspace& workspace) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float width = std::min(static_cast<float>(Panel::width(workspace)), screen.x);
    ImGui::SetNextWindowPos({screen.x - width, 0});
    ImGui::SetNextWindowSize({width, screen.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("panel", nullptr, fixed_window | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    ImGui::BeginDisabled(!accepts_edits(workspace));
    draw_file_part(workspace);
    ImGui::Spacing();
    draw_add_menu(workspace);
    ImGui::Spacing();
    list_.draw(workspace);
    if (workspace.editor.selection()) {
        draw_selection(workspace);
    } else {
        draw_view_part(workspace);
    }
    ImGui::EndDisabled();
    ImGui::End();
    fields_.end_frame(workspace);
    workspace.wanted_box.reset();
}

void Panel::draw_view_part(Workspace& workspace) {
    const View& view = workspace.view;
    bold_text("View");
    ImGui::Spacing();
    button_row(workspace, {{"Frame"}, {"Home"}, {"Take view"}});
    button_row(workspace, {{"Top"}, {"Front"}, {"Side"}});
    button_row(workspace, {{"Display", true, fmt::format("Display: {}", name_of(view.mode))}, {"Next camera"}});
    button_row(workspace, {{"Lights", true, fmt::format("Lights: {}", name_of(view.lights))},
                           {"Sky", true, fmt::format("Sky: {}", name_of(view.sky))}});
    if (is_model_file(workspace.file.path)) button_row(workspace, {{"Next side", true, "Stand on the next side"}});
    button_row(workspace, {{"Inspect"}, {"Tree"}, {"Compare"}, {"Timeline"}});
    heading("Render");
    draw_render_settings(workspace);
    ImGui::Spacing();
    wrapped_text("Click something in the picture or the list to edit it. Drag a number, or double-click it and type.",
                 theme::dim_text);
}

void Panel::draw_render_settings(Workspace& workspace) {
    const bool is_path = workspace.view.mode == DisplayMode::path;
    button_row(workspace, {{"Path tracing", true, is_path ? "Path tracing: on" : "Path tracing: off"},
                           {"Denoise", is_path, workspace.view.denoises ? "Denoise: on" : "Denoise: off"}});
    button_row(workspace, {{"GPU", true, workspace.view.device.is_gpu ? "Device: GPU" : "Device: CPU"}});
    ImGui::Spacing();
    fields_.draw_render_settings(workspace);
}

void Panel::draw_selection(Workspace& workspace) {
    const Editor& editor = workspace.editor;
    const Scene& scene = editor.scene();
    const std::shared_ptr<const std::vector<Id>> selection = editor.shared_selection();
    const Id id = active_among(editor.selected_roots(), editor.selection());
    const bool is_alone = editor.selected_roots().size() == 1;
    const Description& description = describe(scene, id);
    bold_text(is_alone ? list_.label_of(editor, id) : label_of(scene, editor.selected_roots()));
    ImGui::Spacing();
    if (id.kind == Id::Kind::camera && ImGui::Button("Look through it", {-1, 0})) look_through(workspace, id);
    button_row(workspace, {{"Frame"}, {"Duplicate", id.kind <= Id::Kind::material}, {"Delete"}, {"Deselect"}});
    if (description.find("in") != nullptr) draw_group_buttons(workspace, id);
    if (is_drawn_kind(id.kind))
        button_row(workspace, {{"Drop"}, {"Sink halfway", true, "Sink"}, {"Centre"}, {"Next side"}});
    ImGui::Spacing();
    // A button may have changed the selection, whose fields then wait for the next frame.
    if (editor.shared_selection() != selection) return;
    id == render_line ? draw_render_settings(workspace) : fields_.draw_selection(workspace, id);
}

}  // namespace minirt
