#include "app/window/ui/overlays.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/window/input/commands.hpp"
#include "app/window/ui/fonts.hpp"
#include "app/window/ui/inspector_card.hpp"
#include "app/window/ui/problem_card.hpp"
#include "app/window/ui/progress_cards.hpp"
#include "app/window/ui/widgets.hpp"
#include "minirt/render/heat_map.hpp"

namespace minirt {
namespace {

using theme::em;

constexpr Seconds fade_time{0.25};

/// Of something that is gone at `until`.
float opacity_until(Time until) { return static_cast<float>(std::clamp((until - now()) / fade_time, 0.0, 1.0)); }

Time next_change(Time until) { return now() < until + fade_time / 4 ? until - fade_time : never; }

ImU32 im_colour(Pixel pixel) { return IM_COL32(pixel >> 16 & 0xFF, pixel >> 8 & 0xFF, pixel & 0xFF, 255); }

/// Text on a dark label. `pivot` says which point of the label is at `anchor`.
void draw_label(const std::string& text, ImVec2 anchor, ImVec2 pivot, ImU32 colour, float opacity, float room) {
    if (opacity == 0 || text.empty()) return;
    request_glyphs(text);
    const float wrap = std::max(room - em(3.5F), em(4));
    const ImVec2 inner = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap);
    const ImVec2 size(inner.x + 2 * em(0.8F), inner.y + 2 * em(0.4F));
    const ImVec2 low(std::floor(anchor.x - pivot.x * size.x), std::floor(anchor.y - pivot.y * size.y));
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(low, {low.x + size.x, low.y + size.y}, theme::faded(theme::background, 0.88F * opacity),
                       em(0.5F));
    list.AddText(nullptr, 0, {low.x + em(0.8F), low.y + em(0.4F)}, theme::faded(colour, opacity), text.c_str(), nullptr,
                 wrap);
}

/// What the picture is waiting for, if anything.
std::string status_of(const Workspace& workspace, const Viewport& viewport) {
    if (workspace.loader.busy() || workspace.needs_new_renderer || workspace.builder.busy()) return "Loading…";
    if (workspace.comparer.busy()) return "Comparing…";
    const std::optional<Accumulation::Progress> progress = viewport.progress();
    if (!progress) return "";
    if (progress->samples == progress->total && workspace.view.denoises) return "Denoising…";
    return fmt::format("{} of {} samples", progress->samples, progress->total);
}

void draw_legend(ImVec2 bottom_left, DisplayMode mode) {
    const bool is_cost = mode == DisplayMode::cost;
    ImGui::SetNextWindowPos(bottom_left, ImGuiCond_Always, {0, 1});
    ImGui::Begin("legend", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
    plain_text(is_cost ? "Nodes and leaves visited" : "Steps of the march");
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const float width = em(12);
    for (int column = 0; column < static_cast<int>(width); ++column) {
        const auto x = static_cast<float>(column);
        ImGui::GetWindowDrawList()->AddRectFilled({low.x + x, low.y}, {low.x + x + 1, low.y + em(0.8F)},
                                                  im_colour(heat_colour(hottest_steps * x / (width - 1))));
    }
    ImGui::Dummy({width, em(0.8F)});
    const std::string most = fmt::format("{}+", is_cost ? hottest_cost : hottest_steps);
    plain_text("0", theme::dim_text);
    ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + width - ImGui::CalcTextSize(most.c_str()).x);
    plain_text(most, theme::dim_text);
    if (is_cost) return ImGui::End();
    ImGui::ColorButton("unconverged", ImColor(im_colour(unconverged_colour)), 0, {em(1), em(1)});
    ImGui::SameLine();
    plain_text("did not converge", theme::dim_text);
    ImGui::End();
}

}  // namespace

void show_hint(Workspace& workspace) {
    const auto key = [](std::string_view name, std::size_t index) { return label_of(command_named(name).keys[index]); };
    const std::string flying = key("Fly", 0) + key("Sidestep", 0) + key("Fly", 1) + key("Sidestep", 1);
    const std::string hint =
        fmt::format("{} flies  ·  Right drag looks  ·  Click selects  ·  {} path traces  ·  {}: panel  ·  {}: all keys",
                    flying, key("Path tracing", 0), key("Panel", 0), key("Help", 0));
    workspace.notice = {hint, false, now() + Seconds(5)};
}

Time draw_overlays(Workspace& workspace, const Viewport& viewport, float right_edge) {
    const FrameStats& stats = viewport.stats();
    const float bottom = static_cast<float>(workspace.size.y) - em(1);
    const Notice& notice = workspace.notice;
    const Time readout_until = stats.last_presented() + Seconds(0.8);
    draw_label(notice.text, {right_edge / 2, bottom}, {0.5F, 1}, notice.is_problem ? theme::error : theme::text,
               opacity_until(notice.until), right_edge);
    const std::string status = status_of(workspace, viewport);
    draw_label(status.empty() ? stats.readout() : status, {right_edge - em(1), em(1)}, {1, 0}, theme::dim_text,
               status.empty() ? opacity_until(readout_until) : 1, right_edge);
    if (const DisplayMode mode = workspace.view.mode; mode == DisplayMode::steps || mode == DisplayMode::cost)
        draw_legend({em(1), bottom}, mode);
    draw_inspector_card(workspace, right_edge);
    if (now() < workspace.problems_until)
        draw_problem_card(workspace, right_edge, opacity_until(workspace.problems_until));
    const Time progress_due = draw_progress_cards(workspace, right_edge);
    return std::min({progress_due, next_change(notice.until), next_change(readout_until),
                     next_change(workspace.problems_until), next_change(workspace.markers_until)});
}

}  // namespace minirt
