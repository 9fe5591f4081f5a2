#include "app/window/ui/theme.hpp"

#include <cmath>
#include <initializer_list>

namespace minirt::theme {
namespace {

void set_colours(ImGuiStyle& style) {
    const auto set = [&](ImU32 colour, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    set(background, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    set(field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_HeaderHovered});
    set(field_hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_Border,
                        ImGuiCol_ScrollbarGrab});
    set(accent_fill, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    set(accent, {ImGuiCol_CheckMark, ImGuiCol_ScrollbarGrabActive});
    set(accent_fill, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
    set(text, {ImGuiCol_Text});
    set(dim_text, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered});
    set(0, {ImGuiCol_ScrollbarBg});
}

}  // namespace

void apply(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 11};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {5, 4};
    style.ItemInnerSpacing = {5, 4};
    style.ScrollbarSize = 10;
    style.WindowBorderSize = 0;
    style.WindowRounding = 8;
    style.PopupRounding = 6;
    style.FrameRounding = 4;
    style.GrabRounding = 3;
    style.AntiAliasedLinesUseTex = false;  // The software renderer does not filter textures.
    style.ScaleAllSizes(scale);
    set_colours(style);
}

ImFont* bold_font() { return ImGui::GetIO().Fonts->Fonts[1]; }
ImFont* fixed_width_font() { return ImGui::GetIO().Fonts->Fonts[2]; }

float em(float count) { return std::round(count * ImGui::GetFontSize()); }

ImU32 faded(ImU32 colour, float opacity) {
    return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(255 * opacity) << IM_COL32_A_SHIFT;
}

}  // namespace minirt::theme
