#include "app/window/ui/problem_card.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/window/files/opening.hpp"
#include "app/window/ui/widgets.hpp"

namespace minirt {
namespace {

using theme::em;

void draw_diagnostic(const Report& report, const Diagnostic& diagnostic) {
    const ImU32 colour = diagnostic.severity == Severity::error ? theme::error : theme::accent;
    ImGui::Spacing();
    wrapped_text(headline(report, diagnostic));
    if (diagnostic.excerpt.empty()) return;
    ImGui::PushFont(theme::fixed_width_font());
    plain_text(diagnostic.excerpt, theme::dim_text);
    plain_text(diagnostic.underline, colour);
    ImGui::PopFont();
}

std::string error_title(const Workspace& workspace) {
    const bool is_reload = workspace.failed.path == workspace.file.path;
    return fmt::format("Cannot open {}{}", workspace.problems.name, is_reload ? ": this is the last good picture" : "");
}

void draw_error_buttons(Workspace& workspace) {
    std::vector<AnswerButton> buttons{{"Close  (Esc)"}};
    if (can_open_anyway(workspace)) buttons.push_back({"Open anyway  (Enter)", theme::accent_fill});
    const std::optional<std::size_t> clicked = answer_buttons(buttons);
    if (clicked == 0) close_problems(workspace);
    if (clicked == 1) open_anyway(workspace);
}

}  // namespace

void draw_problem_card(Workspace& workspace, float room, float opacity) {
    const Report& report = workspace.problems;
    const bool failed = report.errors > 0;
    const std::size_t count = failed ? report.errors : report.warnings;
    const std::size_t shown = std::min({report.diagnostics.size(), count, std::size_t{failed ? 5U : 3U}});
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, opacity);
    ImGui::SetNextWindowPos({em(1), em(1)});
    ImGui::SetNextWindowSize({std::min(em(40), room - em(2)), 0});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {room, std::max(ImGui::GetIO().DisplaySize.y - em(2), em(2))});
    ImGui::Begin("problems", nullptr,
                 fixed_window | ImGuiWindowFlags_NoFocusOnAppearing | (failed ? 0 : ImGuiWindowFlags_NoInputs));
    if (failed) bold_text(error_title(workspace), theme::error);
    if (!failed) bold_text(fmt::format("{} warning{}", count, count == 1 ? "" : "s"), theme::accent);
    std::size_t told = 0;
    for (const Diagnostic& diagnostic : std::span(report.diagnostics).first(shown)) {
        draw_diagnostic(report, diagnostic);
        told += diagnostic.count;
        if (ImGui::GetCursorPosY() + em(11) > ImGui::GetIO().DisplaySize.y)
            break;  // No room for another and the buttons.
    }
    if (count > told) plain_text(fmt::format("and {} more: minirt --check lists them", count - told), theme::dim_text);
    if (failed && !workspace.failed.recovery_hint.empty()) wrapped_text(workspace.failed.recovery_hint, theme::accent);
    if (failed && !workspace.dialog) draw_error_buttons(workspace);
    ImGui::End();
    ImGui::PopStyleVar();
}

}  // namespace minirt
