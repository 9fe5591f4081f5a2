#include "app/window/ui/interface.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>

#include "app/window/ui/gizmos.hpp"
#include "app/window/ui/help.hpp"
#include "app/window/ui/overlays.hpp"
#include "app/window/ui/theme.hpp"

namespace minirt {

Interface::Interface(const Screen& screen, Workspace& workspace, const Viewport& viewport)
    : backend_(screen), fonts_(screen.text_scale()), workspace_(workspace), viewport_(viewport) {
    workspace.text_scale = screen.text_scale();
    fit_picture();
    theme::apply(workspace.text_scale);
    if (workspace.phase == Phase::running) show_hint(workspace);
}

void Interface::feed(SDL_Event event) {
    // Many keypads have a comma for a decimal point. A pasted comma may part two numbers, so it is left, and refused.
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    const bool in_number = context.TempInputId != 0 && context.TempInputId == context.ActiveId;
    if (in_number && event.type == SDL_TEXTINPUT) std::ranges::replace(event.text.text, ',', '.');
    const bool typing = is_typing();
    const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
    const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP || event.type == SDL_TEXTINPUT;
    if (is_button) one_frame();  // For the motion that led up to it.
    if (event.type == SDL_KEYDOWN) {
        // ImGui would repeat a held key by its own clock, which a slow frame upsets, so it gets each press as a tap.
        // Outside a text box it gets only the modifiers: it would take Tab for its own.
        if (typing) {
            backend_.feed(event);
            one_frame();
        }
        event.type = SDL_KEYUP;
    }
    backend_.feed(event);
    if (is_button || event.type == SDL_MOUSEWHEEL || (is_key && typing)) lay_out();
}

Time Interface::lay_out() {
    const bool wants_box = workspace_.wanted_box.has_value();
    // ImGui takes a frame to act on a click or measure a new window, one to show it, and one to move the focus.
    if (workspace_.show_panel || workspace_.show_help || workspace_.dialog || wants_mouse() || is_typing()) one_frame();
    one_frame();
    // A dialog's box takes longer to get the keyboard back, and keys that came first would be lost.
    const auto is_box_waiting = [&] {
        return (wants_box || (workspace_.dialog && workspace_.dialog->name)) && !is_typing();
    };
    for (int extra = 0; extra < 4 && is_box_waiting(); ++extra) one_frame();
    return one_frame();
}

void Interface::fit_picture() {
    const glm::ivec2 window = backend_.size();
    workspace_.size = {std::max(window.x - Panel::width(workspace_), 1),
                       std::max(window.y - TimelineStrip::height(workspace_), 1)};
}

bool Interface::update_fonts() {
    if (!fonts_.update()) return false;
    backend_.reload_fonts();
    return true;
}

bool Interface::wants_mouse() { return ImGui::GetIO().WantCaptureMouse; }
bool Interface::is_typing() { return ImGui::GetIO().WantTextInput; }
bool Interface::is_in_use() { return ImGui::IsAnyItemActive(); }

bool Interface::close_popup() {
    if (ImGui::GetCurrentContext()->OpenPopupStack.empty()) return false;
    ImGui::ClosePopupsOverWindow(nullptr, false);
    lay_out();
    return true;
}

Time Interface::one_frame() {
    fit_picture();
    backend_.begin_frame();
    draw_gizmos(workspace_, Projection(viewport_.shown_camera(), workspace_.size));
    if (workspace_.show_panel) panel_.draw(workspace_);
    if (workspace_.timeline.is_shown) timeline_.draw(workspace_);
    const Time due = draw_overlays(workspace_, viewport_, static_cast<float>(workspace_.size.x));
    if (workspace_.show_help && !workspace_.dialog) draw_help();
    dialog_box_.draw(workspace_.dialog);
    ImGui::Render();
    return due;
}

}  // namespace minirt
