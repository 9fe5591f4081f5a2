#include "app/window/ui/progress_cards.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/window/files/photo.hpp"
#include "app/window/ui/widgets.hpp"
#include "minirt/render/picture_file.hpp"

namespace minirt {
namespace {

using theme::em;

constexpr Seconds refresh_period{0.1};

struct ProgressCard {
    const char* id;
    ImVec2 anchor;
    ImVec2 pivot;  ///< Which point of the card is at `anchor`.
    std::string title;
    std::string note;
    float fraction = 0;
};

/// True if its Cancel button is clicked.
bool draw_card(const ProgressCard& card) {
    ImGui::SetNextWindowPos(card.anchor, ImGuiCond_Always, card.pivot);
    ImGui::SetNextWindowSize({em(16), 0});
    ImGui::Begin(card.id, nullptr, fixed_window | ImGuiWindowFlags_NoFocusOnAppearing);
    wrapped_text(card.title);
    ImGui::ProgressBar(card.fraction, {-1, 0});
    if (!card.note.empty()) wrapped_text(card.note, theme::dim_text);
    const bool cancels = ImGui::Button("Cancel  (Esc)", {-1, 0});
    ImGui::End();
    return cancels;
}

std::string time_left(const PhotoProgress& progress) {
    if (progress.fraction == 0) return "Starting";
    return progress.fraction < 1 ? time_left_text(progress.seconds, progress.fraction) : "Finishing";
}

Time draw_photo_card(Workspace& workspace, float right_edge) {
    const Photos& photos = workspace.photos;
    if (photos.pending.empty()) return never;
    const PhotoProgress progress = photos.progress;
    const ProgressCard card{
        "photo",
        {std::max(right_edge - em(1), em(17)), em(3.5F)},
        {1, 0},
        fmt::format("Rendering a {}", name_of(photos.pending.front())) +
            (photos.pending.size() > 1 ? fmt::format(", then {} more", photos.pending.size() - 1) : ""),
        time_left(progress) + (workspace.quit ? "\nThen the window will close" : ""),
        progress.fraction};
    if (draw_card(card)) cancel_photos(workspace);
    return now() + refresh_period;
}

Time draw_loading_card(Workspace& workspace, float right_edge) {
    if (!is_loading(workspace)) return never;
    const Loading& loading = workspace.loading;
    if (now() < loading.shown_from) return loading.shown_from;
    const float fraction = loading.fraction;
    const ProgressCard card{"loading",
                            {right_edge / 2, ImGui::GetIO().DisplaySize.y / 2},
                            {0.5F, 0.5F},
                            "Loading " + loading.name,
                            fraction < 1 ? "Reading the file" : "Preparing to draw it",
                            fraction};
    if (draw_card(card)) cancel_loading(workspace);
    return now() + refresh_period;
}

}  // namespace

Time draw_progress_cards(Workspace& workspace, float right_edge) {
    return std::min(draw_photo_card(workspace, right_edge), draw_loading_card(workspace, right_edge));
}

}  // namespace minirt
