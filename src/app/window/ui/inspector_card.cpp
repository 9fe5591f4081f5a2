#include "app/window/ui/inspector_card.hpp"

#include <fmt/format.h>

#include "app/window/actions/compare_actions.hpp"
#include "app/window/input/commands.hpp"
#include "app/window/ui/widgets.hpp"

namespace minirt {
namespace {

using theme::em;

/// The card keeps to the half of the picture that the pointer is not in.
void begin_card(float room, float bottom, bool avoids_pointer) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool is_low = avoids_pointer && io.MousePos.y < io.DisplaySize.y / 2;
    ImGui::SetNextWindowPos({em(1), is_low ? bottom - em(1) : em(1)}, ImGuiCond_Always, {0, is_low ? 1.0F : 0.0F});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {std::max(room - em(2), 1.0F), io.DisplaySize.y});
    ImGui::SetNextWindowBgAlpha(0.88F);
    ImGui::Begin(
        "inspector", nullptr,
        fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar);
}

/// A long report loses its middle: the last line has the colour.
std::string shortened(const std::string& report, int most_lines) {
    std::size_t end = 0;
    for (int line = 0; line < most_lines - 2 && end < report.size(); ++line) end = report.find('\n', end) + 1;
    const std::size_t last = report.rfind('\n', report.size() - 2) + 1;
    const bool fits = end >= last || report.find('\n', end) + 1 == last;
    return fits ? report : report.substr(0, end) + "...        --probe prints it all\n" + report.substr(last);
}

void draw_report(const Workspace& workspace, const InspectedPixel& inspected) {
    ImGui::PushFont(theme::fixed_width_font());
    // A pinned pixel's rays need the room more than its numbers do.
    constexpr int least_lines = 10;
    const float room = workspace.inspector.hovered ? ImGui::GetIO().DisplaySize.y / 2 - em(3) : 0;
    std::string text =
        shortened(inspected.report, std::max(static_cast<int>(room / ImGui::GetTextLineHeight()), least_lines));
    const auto& [view, size, pixel] = inspected.place;
    if (const std::optional<ComparedPicture>& compared = workspace.compared;
        compared && compared->camera == view.camera &&
        size == Resolution{compared->difference.width, compared->difference.height}) {
        const Pixel theirs = compared->comparison.theirs.row(pixel.y)[pixel.x];
        text += fmt::format("yours      {},{},{}\n", theirs >> 16 & 255, theirs >> 8 & 255, theirs & 255);
    }
    text.pop_back();
    plain_text(text);
    ImGui::PopFont();
    if (view.mode != DisplayMode::trace) plain_text("These are the numbers of trace mode.", theme::dim_text);
}

void draw_comparison(const ComparedPicture& compared) {
    const std::array<std::string, 3> titles{compared.file.filename().string(), "minirt's picture", "The difference"};
    bold_text(titles.at(static_cast<std::size_t>(compared.shown)), theme::accent);
    wrapped_text(std::string_view(compared.report).substr(0, compared.report.size() - 1));
    const auto key = [](std::string_view name) { return keys_of(command_named(name)); };
    plain_text(fmt::format("{} flips  ·  {} inspects  ·  Esc closes", key("Flip"), key("Inspect")), theme::dim_text);
}

}  // namespace

void draw_inspector_card(const Workspace& workspace, float room) {
    const Inspector& inspector = workspace.inspector;
    const std::optional<InspectedPixel>& inspected = inspector.hovered ? inspector.hovered : inspector.pinned;
    const bool has_report = inspected && !inspected->report.empty();
    if (workspace.dialog || (!has_report && shown_comparison(workspace) == nullptr)) return;
    if (!has_report) ImGui::SetNextWindowSize({std::min(em(32), room - em(2)), 0});
    begin_card(room, static_cast<float>(workspace.size.y), inspector.hovered || !has_report);
    if (inspected && has_report) {
        draw_report(workspace, *inspected);
    } else if (workspace.compared) {
        draw_comparison(*workspace.compared);
    }
    ImGui::End();
}

}  // namespace minirt
