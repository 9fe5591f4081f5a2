#include "app/window/ui/help.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/input/commands.hpp"
#include "app/window/ui/widgets.hpp"

namespace minirt {
namespace {

using theme::em;

void draw_key_caps(const Command& command) {
    if (command.keys.empty()) return plain_text(command.gesture, theme::accent);
    for (const Key& key : command.keys) {
        if (&key != command.keys.data()) ImGui::SameLine();
        const std::string label = label_of(key);
        const float width = ImGui::CalcTextSize(label.c_str()).x;
        ImGui::Dummy({std::max(width + em(0.6F), em(1.3F)), em(1.1F)});
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), theme::field,
                                                  em(0.2F));
        text_on_item(label, std::floor((ImGui::GetItemRectSize().x - width) / 2), theme::accent);
    }
}

void draw_help_column(std::span<const std::string_view> titles) {
    ImGui::BeginGroup();
    for (const CommandGroup& group : command_groups()) {
        if (std::ranges::find(titles, group.title) == titles.end()) continue;
        ImGui::Dummy({0, em(0.4F)});
        bold_text(group.title);
        for (const Command& command : group.commands) {
            draw_key_caps(command);
            ImGui::SameLine(em(10.5F));
            plain_text(command.help);
        }
    }
    ImGui::EndGroup();
}

void draw_help_page(const HelpPage& page, bool has_two_columns) {
    if (!ImGui::BeginTabItem(page.title)) return;
    draw_help_column(page.left);
    if (has_two_columns) ImGui::SameLine(0, em(2.5F));
    draw_help_column(page.right);
    ImGui::EndTabItem();
}

}  // namespace

void draw_help() {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const bool has_two_columns = screen.x > em(60);
    // Hung from the top, so that the tabs stay under the pointer when the page's height changes.
    ImGui::SetNextWindowPos({screen.x / 2, std::max(screen.y / 2 - em(21), em(0.5F))}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {std::max(screen.x - em(1), 1.0F), std::max(screen.y - em(1), 1.0F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1.6F), em(1.3F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, em(0.1F)});
    ImGui::Begin("help", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PushStyleColor(ImGuiCol_Tab, theme::field);
    ImGui::PushStyleColor(ImGuiCol_TabHovered, theme::field_hovered);
    ImGui::PushStyleColor(ImGuiCol_TabActive, theme::accent_fill);
    if (ImGui::BeginTabBar("pages")) {
        for (const HelpPage& page : help_pages) draw_help_page(page, has_two_columns);
        ImGui::EndTabBar();
    }
    ImGui::PopStyleColor(3);
    ImGui::End();
    ImGui::PopStyleVar(3);
}

}  // namespace minirt
