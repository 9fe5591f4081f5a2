#include "app/window/ui/widgets.hpp"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <cmath>
#include <utility>

#include "app/window/input/commands.hpp"
#include "app/window/ui/fonts.hpp"

namespace minirt {

using theme::em;

namespace {

ImVec2 answer_padding() { return {em(0.8F), em(0.4F)}; }

/// A window that is too short for its contents shows their end, until the user scrolls.
void scroll_to_end_on_resize() {
    float& known_range = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("scroll range"));
    const float range = ImGui::GetScrollMaxY();
    if (std::exchange(known_range, range) != range) ImGui::SetScrollY(range);
}

}  // namespace

void plain_text(std::string_view text, ImU32 colour) {
    request_glyphs(text);
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopStyleColor();
}

void wrapped_text(std::string_view text, ImU32 colour) {
    ImGui::PushTextWrapPos(0);
    plain_text(text, colour);
    ImGui::PopTextWrapPos();
}

void bold_text(std::string_view text, ImU32 colour) {
    ImGui::PushFont(theme::bold_font());
    wrapped_text(text, colour);
    ImGui::PopFont();
}

void heading(std::string_view title) {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::Spacing();
    bold_text(title);
    ImGui::Spacing();
}

void tooltip(std::string_view text) {
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) ImGui::SetTooltip("%s", std::string(text).c_str());
}

void text_on_item(std::string_view text, float indent, ImU32 colour) {
    request_glyphs(text);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImVec4 clip(low.x, low.y, high.x - em(0.15F), high.y);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, {low.x + indent, std::floor((low.y + high.y - em(1)) / 2)}, colour,
                                        std::string(text).c_str(), nullptr, 0, &clip);
}

void draw_diamond(ImVec2 middle, float radius, ImU32 colour) {
    ImGui::GetWindowDrawList()->AddQuadFilled({middle.x, middle.y - radius}, {middle.x + radius, middle.y},
                                              {middle.x, middle.y + radius}, {middle.x - radius, middle.y}, colour);
}

bool list_row(int id, std::string_view text, bool selected, float indent) {
    ImGui::PushID(id);
    if (selected) ImGui::PushStyleColor(ImGuiCol_HeaderHovered, theme::accent_fill);
    const bool clicked = ImGui::Selectable("##row", selected);
    if (selected) ImGui::PopStyleColor();
    text_on_item(text, indent + em(0.5F));
    ImGui::PopID();
    return clicked;
}

float shared_width(int count) {
    const float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1);
    return std::floor((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count));
}

void command_button(Workspace& workspace, std::string_view name, float width, bool enabled, std::string_view label) {
    const Command& command = command_named(name);
    ImGui::BeginDisabled(!enabled);
    if (ImGui::Button(fmt::format("{}###{}", label.empty() ? name : label, name).c_str(), {width, 0}))
        run(command, workspace);
    tooltip(fmt::format("{}   ({})", command.help, keys_of(command)));
    ImGui::EndDisabled();
}

float width_of(std::span<const AnswerButton> buttons) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    float width = -gap;
    for (const AnswerButton& button : buttons)
        width += gap + ImGui::CalcTextSize(button.label.c_str()).x + 2 * answer_padding().x;
    return width;
}

std::optional<std::size_t> answer_buttons(std::span<const AnswerButton> buttons) {
    std::optional<std::size_t> clicked;
    ImGui::Dummy({0, em(0.5F)});
    const float room = ImGui::GetContentRegionAvail().x;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, answer_padding());
    for (std::size_t index = 0, line_start = 0; index < buttons.size(); ++index) {
        if (width_of(buttons.subspan(line_start, index + 1 - line_start)) > room) line_start = index;
        if (index > line_start) ImGui::SameLine();
        ImGui::PushStyleColor(ImGuiCol_Button, buttons[index].fill);
        ImGui::PushStyleColor(ImGuiCol_Text, buttons[index].colour);
        if (ImGui::Button(buttons[index].label.c_str())) clicked = index;
        ImGui::PopStyleColor(2);
    }
    ImGui::PopStyleVar();
    scroll_to_end_on_resize();
    return clicked;
}

bool text_box(std::string& text) {
    ImGui::SetNextItemWidth(-1);
    const bool changed = ImGui::InputText("##text", &text);
    request_glyphs(text);
    return changed;
}

}  // namespace minirt
