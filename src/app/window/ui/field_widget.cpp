#include "app/window/ui/field_widget.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/actions/asset_loading.hpp"
#include "app/window/actions/edit_actions.hpp"
#include "app/window/ui/widgets.hpp"
#include "minirt/edit/steps.hpp"
#include "minirt/scene/materials.hpp"

namespace minirt {
namespace {

using theme::em;
using Change = std::optional<Value>;

/// A number to drag, or to double-click and type.
bool drag_number(NumberBox& box, Workspace& workspace, const Touched& place, const Field& field, double& number,
                 float width) {
    const double grain = step_of(field, workspace.reach) / 10;
    const double before = number;
    ImGui::SetNextItemWidth(width);
    const bool is_whole = field.type == Field::Type::whole;
    const char* format = field.type == Field::Type::direction ? "%.3g" : "%.10g";
    const std::optional<double> changed = box.draw(number, grain, is_whole ? "%.0f" : format, is_whole);
    number = changed.value_or(number);
    if (ImGui::IsItemActive()) workspace.touched = place;
    if (workspace.touched == place) {
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), theme::dim_text,
                                            ImGui::GetStyle().FrameRounding);
    }
    if (changed && !box.is_typing() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 0)) {
        number = before + std::round((number - before) / grain * 100) / 100 * grain;
        if (field.type == Field::Type::size) number = std::max(number, std::min(before, grain));
    }
    return changed.has_value();
}

/// A stripe along the foot of the last item.
void underline_item(float share, ImU32 colour) {
    const ImVec2 high = ImGui::GetItemRectMax();
    const float left = ImGui::GetItemRectMin().x + em(0.2F);
    ImGui::GetWindowDrawList()->AddRectFilled({left, high.y - em(0.12F)},
                                              {std::lerp(left, high.x - em(0.2F), share), high.y}, colour);
}

/// Red, green or blue: for x, y and z, or for a colour's channels.
void underline_component(int component) {
    underline_item(1, theme::faded(theme::axes.at(static_cast<std::size_t>(component)), 0.55F));
}

Change draw_number(NumberBox& box, Workspace& workspace, Id id, const Field& field, double number) {
    const bool changed = drag_number(box, workspace, {id, field.name}, field, number, -1);
    if (field.range.usual_high < 1000) {
        underline_item(static_cast<float>(std::clamp(number / field.range.usual_high, 0.0, 1.0)), theme::accent);
    }
    return changed ? Change(number) : std::nullopt;
}

/// A swatch that opens a colour picker.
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

Change draw_colour(NumberBox& box, Workspace& workspace, Id id, const Field& field, const Value& value) {
    if (std::holds_alternative<std::monostate>(value)) {
        return ImGui::Button("Add", {-1, 0}) ? Change(Colour(40)) : std::nullopt;
    }
    Colour colour = std::get<Colour>(value);
    const float width = shared_width(3) - std::ceil((ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x) / 3);
    bool changed = false;
    for (int channel = 0; channel < 3; ++channel) {
        ImGui::PushID(channel);
        ImGui::SetNextItemWidth(width);
        if (const std::optional<double> level = box.draw(colour[channel], 1, "%.0f", true)) {
            colour[channel] = static_cast<float>(*level);
            changed = true;
        }
        if (ImGui::IsItemActive()) workspace.touched = {id, field.name};
        underline_component(channel);
        ImGui::PopID();
        ImGui::SameLine();
    }
    return pick_colour(colour) || changed ? Change(colour) : std::nullopt;
}

/// The empty choice is shown as "none".
Change draw_choice(const std::string& current, const std::function<std::vector<std::string>()>& choices) {
    const auto shown = [](const std::string& choice) { return choice.empty() ? "none" : choice; };
    if (ImGui::Button("##choice", {-1, 0})) ImGui::OpenPopup("choices");
    text_on_item(shown(current), em(0.45F));
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y}, ImGuiCond_Appearing);
    ImGui::SetNextWindowSizeConstraints({ImGui::GetItemRectSize().x, 0}, {ImGui::GetItemRectSize().x, em(16)});
    if (!ImGui::BeginPopup("choices")) return std::nullopt;
    Change change;
    for (int row = 0; const std::string& choice : choices()) {
        if (list_row(row++, shown(choice), choice == current)) change = choice;
    }
    ImGui::EndPopup();
    return change;
}

std::vector<std::string> choices_of(const Field& field, const Scene& scene) {
    if (field.type == Field::Type::choice) return {field.choices.begin(), field.choices.end()};
    std::vector<std::string> names = material_names(scene);
    names.insert(names.begin(), "");
    return names;
}

void draw_asset(Workspace& workspace, Id id, const Field& field, const Value& value) {
    const Scene& scene = workspace.editor.scene();
    const auto* index = std::get_if<std::uint32_t>(&value);
    const bool clicked = ImGui::Button(index == nullptr ? "Choose…###file" : "###file", {-1, 0});
    if (index != nullptr) {
        const bool is_model = field.type == Field::Type::model;
        const std::filesystem::path file = is_model ? scene.models[*index].file : scene.textures[*index].file;
        text_on_item(file.filename().string(), em(0.45F));
        tooltip(file.string());
    }
    if (!clicked) return;
    ask_for_asset(workspace, field.type,
                  [&workspace, id, &field](std::uint32_t chosen) { set_field(workspace, id, field, chosen); });
}

}  // namespace

void FieldWidget::draw(Workspace& workspace, Id id, const Field& field, const Value& value) {
    const Change change = draw_value(workspace, id, field, value);
    if (!change) return;
    if (!numbers_.is_typing()) {
        set_field(workspace, id, field, *change);  // It clamps a dragged number to the field's range.
    } else if (const std::optional<std::string> problem = range_problem(field, *change)) {
        numbers_.refuse(std::string(field.name) + " " + *problem);
    } else if (!set_field(workspace, id, field, *change)) {
        numbers_.refuse(std::exchange(workspace.notice, {}).text);  // The complaint waits until the typing ends.
    }
}

Change FieldWidget::draw_value(Workspace& workspace, Id id, const Field& field, const Value& value) {
    switch (field.type) {
        case Field::Type::point:
        case Field::Type::direction:
        case Field::Type::scale:
            return draw_triple(workspace, id, field, std::get<dvec3>(value));
        case Field::Type::colour:
            return draw_colour(numbers_, workspace, id, field, value);
        case Field::Type::choice:
        case Field::Type::material:
            return draw_choice(std::get<std::string>(value),
                               [&] { return choices_of(field, workspace.editor.scene()); });
        case Field::Type::group:
        case Field::Type::text: {
            std::string text = std::get<std::string>(value);
            return text_box(text) ? Change(text) : std::nullopt;
        }
        case Field::Type::texture:
        case Field::Type::model:
            draw_asset(workspace, id, field, value);
            return std::nullopt;
        default:
            if (std::holds_alternative<std::monostate>(value))
                return ImGui::Button("Automatic", {-1, 0}) ? Change(field.first_value) : std::nullopt;
            return draw_number(numbers_, workspace, id, field, std::get<double>(value));
    }
}

Change FieldWidget::draw_triple(Workspace& workspace, Id id, const Field& field, dvec3 triple) {
    const ImGuiID self = ImGui::GetID("triple");
    if (draft_ && draft_owner_ == self) triple = *draft_;
    const float width = shared_width(3);
    bool changed = false;
    bool active = false;
    for (int axis = 0; axis < 3; ++axis) {
        ImGui::PushID(axis);
        if (axis > 0) ImGui::SameLine();
        changed = drag_number(numbers_, workspace, {id, field.name, axis}, field, triple[axis], width) || changed;
        active = active || ImGui::IsItemActive();
        underline_component(axis);
        ImGui::PopID();
    }
    if (active && field.type == Field::Type::direction) {
        draft_ = triple;
        draft_owner_ = self;
    } else if (draft_owner_ == self) {
        draft_.reset();
    }
    return changed && (field.type == Field::Type::point || triple != dvec3(0)) ? Change(triple) : std::nullopt;
}

}  // namespace minirt
