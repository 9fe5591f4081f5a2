#include "app/window/ui/field_choosers.hpp"

#include <algorithm>

#include "app/window/actions/asset_loading.hpp"
#include "app/window/actions/field_actions.hpp"
#include "app/window/ui/widgets.hpp"
#include "minirt/scene/groups.hpp"
#include "minirt/scene/materials.hpp"

namespace minirt {
namespace {

using theme::em;

/// The empty one is for none. A group is not offered a place inside itself.
std::vector<std::string> choices_of(const Field& field, const Scene& scene, Id id) {
    if (field.type == Field::Type::choice) return {field.choices.begin(), field.choices.end()};
    std::vector<std::string> names;
    if (field.type == Field::Type::material) {
        names = material_names(scene);
    } else {
        for (const Id group : ids_of(scene, Id::Kind::group)) {
            if (!is_within(scene, group, id)) names.push_back(scene.groups[group.index].value().name);
        }
    }
    if (field.role == Field::Role::attribute) names.insert(names.begin(), "");
    return names;
}

std::string shown_choice(const std::string& choice) { return choice.empty() ? "none" : choice; }

void draw_tick_box(Workspace& workspace, Id id, const SharedField& shared, const std::string& current) {
    bool is_ticked = current == "yes" && !shared.is_any_mixed();
    if (ImGui::Checkbox(shared.is_any_mixed() ? "mixed###tick" : "###tick", &is_ticked))
        set_field(workspace, id, *shared.field, is_ticked ? "yes" : "no");
}

}  // namespace

void draw_choice(Workspace& workspace, Id id, const SharedField& shared, const std::string& current) {
    const Field& field = *shared.field;
    if (field.choices.size() == 2 && field.choices.back() == "yes")
        return draw_tick_box(workspace, id, shared, current);
    if (ImGui::Button("##choice", {-1, 0})) ImGui::OpenPopup("choices");
    text_on_item(shared.is_any_mixed() ? mixed_text : shown_choice(current), em(0.45F));
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y}, ImGuiCond_Appearing);
    ImGui::SetNextWindowSizeConstraints({ImGui::GetItemRectSize().x, 0}, {ImGui::GetItemRectSize().x, em(16)});
    if (!ImGui::BeginPopup("choices")) return;
    std::optional<std::string> chosen;
    for (int row = 0; const std::string& choice : choices_of(field, workspace.editor.scene(), id)) {
        if (list_row(row++, shown_choice(choice), choice == current && !shared.is_any_mixed())) chosen = choice;
    }
    ImGui::EndPopup();
    if (chosen) set_field(workspace, id, field, *chosen);
}

void draw_asset(Workspace& workspace, Id id, const SharedField& shared, const Value& value) {
    const Scene& scene = workspace.editor.scene();
    const Field& field = *shared.field;
    const auto* index = std::get_if<std::uint32_t>(&value);
    const bool clicked =
        ImGui::Button(index == nullptr && !shared.is_any_mixed() ? "Choose…###file" : "###file", {-1, 0});
    if (shared.is_any_mixed()) {
        text_on_item(mixed_text, em(0.45F));
    } else if (index != nullptr) {
        const bool is_model = field.type == Field::Type::model;
        const std::filesystem::path file = is_model ? scene.models[*index].file : scene.textures[*index].file;
        text_on_item(file.filename().string(), em(0.45F));
        tooltip(file.string());
    }
    if (!clicked) return;
    ask_for_asset(workspace, field.type,
                  [&workspace, id, &field](std::uint32_t chosen) { set_field(workspace, id, field, chosen); });
}

bool pick_colour(Colour& colour) {
    Colour unit = colour / 255.0F;
    constexpr ImGuiColorEditFlags plain = ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_NoTooltip;
    if (ImGui::ColorButton("##swatch", {unit.r, unit.g, unit.b, 1}, plain | ImGuiColorEditFlags_NoDragDrop))
        ImGui::OpenPopup("picker");
    ImGui::SetNextWindowPos({ImGui::GetWindowPos().x - em(1), ImGui::GetItemRectMin().y}, ImGuiCond_Appearing,
                            {1, 0.5F});
    if (!ImGui::BeginPopup("picker")) return false;
    ImGui::SetNextItemWidth(em(14));
    const bool changed = ImGui::ColorPicker3(
        "##picker", &unit.r, plain | ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoSidePreview);
    ImGui::EndPopup();
    if (changed) colour = unit * 255.0F;
    return changed;
}

}  // namespace minirt
