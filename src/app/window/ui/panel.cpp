#include "app/window/ui/panel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/window/actions/add_actions.hpp"
#include "app/window/actions/edit_actions.hpp"
#include "app/window/actions/history_actions.hpp"
#include "app/window/actions/render_actions.hpp"
#include "app/window/actions/view_actions.hpp"
#include "app/window/ui/fonts.hpp"
#include "app/window/ui/widgets.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/format/asset_files.hpp"

namespace minirt {
namespace {

using theme::em;

enum class FieldGroup : std::uint8_t { own, pattern, material };

FieldGroup group_of(const Field& field) {
    if (!field.of_material) return FieldGroup::own;
    const bool is_pattern = field.type == Field::Type::material || field.type == Field::Type::colour ||
                            field.type == Field::Type::texture || field.name == "tile";
    return is_pattern ? FieldGroup::pattern : FieldGroup::material;
}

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
        if (kind_of(description.blank) == Id::Kind::render) continue;  // The view's settings add that line.
        if (&description == &describe(PointLight{})) {
            ImGui::Spacing();
            column = 0;
        }
        if (column++ % 3 != 0) ImGui::SameLine();
        const Scene& scene = workspace.editor.scene();
        const Id id = next_id(scene, kind_of(description.blank));
        if (!ImGui::Button(std::string(description.noun).c_str(), {width, em(1.7F)})) continue;
        has_element(scene, id) ? workspace.editor.select(id) : add_in_view(workspace, description);
        ImGui::CloseCurrentPopup();
    }
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

/// Flat shapes have another field called "normal".
std::string_view label_of(const Field& field) {
    return field.name == "normal" && field.type == Field::Type::texture ? "normal map" : field.name;
}

/// Whether each of a model's materials has a value of its own for this field, which the line leaves alone.
bool is_left_to_file(const Element& element, const Field& field) {
    const auto* body = std::get_if<Body>(&element);
    const bool is_in_files = field.name == "metallic" || field.name == "roughness" || field.name == "specular" ||
                             field.name == "transmit" || field.name == "ior";
    return is_in_files && body != nullptr && body->material.builds_on_file && body->material.base.empty() &&
           !is_written(field, element);
}

bool has_model(const Element& element) { return describe(element).find("file") != nullptr; }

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
    list_.draw(workspace, std::clamp(screen.y - em(37), em(5), em(20)));
    const std::optional<Id> id = workspace.editor.selection();
    const std::optional<Element> element = workspace.editor.selected();
    if (id && element) {
        draw_selection(workspace, *id, *element);
    } else {
        draw_view_part(workspace);
    }
    ImGui::EndDisabled();
    ImGui::End();
    widget_.end_frame(workspace);
}

void Panel::draw_view_part(Workspace& workspace) {
    const View& view = workspace.view;
    heading("View");
    button_row(workspace, {{"Frame"}, {"Home"}, {"Take view"}});
    button_row(workspace, {{"Display", true, fmt::format("Display: {}", name_of(view.mode))}, {"Next camera"}});
    button_row(workspace, {{"Lights", true, fmt::format("Lights: {}", name_of(view.lights))},
                           {"Sky", true, fmt::format("Sky: {}", name_of(view.sky))}});
    if (is_model_file(workspace.file.path)) button_row(workspace, {{"Next side", true, "Stand on the next side"}});
    button_row(workspace, {{"Inspect"}, {"Tree"}, {"Compare"}});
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
    ImGui::Spacing();
    const Element line = workspace.editor.scene().render.value_or(RenderSettings{});
    const Element in_force = settings_in_force(workspace);
    for (const Field& field : describe(line).fields) {
        if (is_path || field.name != "exposure") draw_field(workspace, render_line, line, field, field.get(in_force));
    }
}

void Panel::draw_selection(Workspace& workspace, Id id, const Element& element) {
    heading(label_of(workspace.editor.scene(), id));
    if (id.kind == Id::Kind::camera && ImGui::Button("Look through it", {-1, 0})) look_through(workspace, id);
    button_row(workspace, {{"Frame"}, {"Duplicate", id.kind <= Id::Kind::material}, {"Delete"}, {"Deselect"}});
    if (has_model(element)) button_row(workspace, {{"Next side", true, "Stand on the next side"}});
    ImGui::Spacing();
    if (id == render_line) return draw_render_settings(workspace);
    ImGui::BeginChild("fields", {0, std::max(ImGui::GetContentRegionAvail().y, em(8))});
    ImGui::PushID(fmt::format("{} {}", static_cast<int>(id.kind), id.index).c_str());
    for (const FieldGroup group : {FieldGroup::own, FieldGroup::pattern, FieldGroup::material}) {
        for (const Field& field : describe(element).fields) {
            if (group_of(field) == group) draw_field(workspace, id, element, field, field.get(element));
        }
        ImGui::Spacing();
    }
    ImGui::PopID();
    ImGui::EndChild();
}

void Panel::draw_field(Workspace& workspace, Id id, const Element& element, const Field& field, const Value& shown) {
    ImGui::PushID(&field);
    const bool is_set =
        field.role == Field::Role::attribute && field.type != Field::Type::model && is_written(field, element);
    ImGui::AlignTextToFramePadding();
    plain_text(label_of(field), is_set ? theme::accent : theme::dim_text);
    if (is_set) tooltip("Click the name to clear this");
    if (is_set && ImGui::IsItemClicked()) {
        set_field(workspace, id, field, field.of_material ? Value() : field.get(describe(element).blank));
    }
    ImGui::SameLine(em(5.8F));
    if (!is_left_to_file(element, field)) {
        widget_.draw(workspace, id, field, shown);
    } else if (ImGui::Button("From the file", {-1, 0})) {
        set_field(workspace, id, field, std::holds_alternative<double>(shown) ? shown : field.first_value);
    }
    ImGui::PopID();
}

}  // namespace minirt
