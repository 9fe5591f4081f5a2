#include "app/window/ui/gizmos.hpp"

#include <cmath>
#include <numbers>

#include "app/window/input/handles.hpp"
#include "app/window/ui/theme.hpp"

namespace minirt {
namespace {

constexpr ImU32 gizmo_shadow = IM_COL32(0, 0, 0, 150);

ImVec2 im(const dvec2& pixel) { return {static_cast<float>(pixel.x), static_cast<float>(pixel.y)}; }

void draw_handle(ImDrawList& list, const Handle& handle, ImU32 colour, float scale) {
    const dvec2 ahead = normalize(handle.to - handle.from) * static_cast<double>(scale);
    const dvec2 across(-ahead.y, ahead.x);
    const dvec2 neck = handle.to - 13.0 * ahead;
    const auto arrow = [&](double margin, ImU32 fill) {
        const dvec2 shaft = (1.5 + margin) * across;
        const dvec2 head = (6 + 1.5 * margin) * across;
        const dvec2 base = neck - margin * ahead;
        // Clockwise, as ImGui's smoothing wants. The shaft tapers, or SDL would snap an upright one to whole pixels.
        list.AddQuadFilled(im(handle.from - 0.9 * shaft), im(neck - shaft), im(neck + shaft),
                           im(handle.from + 0.9 * shaft), fill);
        list.AddTriangleFilled(im(handle.to + 2 * margin * ahead), im(base + head), im(base - head), fill);
    };
    arrow(1, gizmo_shadow);
    arrow(0, colour);
}

void draw_marker(ImDrawList& list, const LightMarker& marker, bool selected, float scale) {
    const ImU32 colour = ImColor(marker.colour.r / 255, marker.colour.g / 255, marker.colour.b / 255);
    const ImVec2 middle = im(marker.pixel);
    if (marker.aim) list.AddLine(middle, im(*marker.aim), colour, 1.5F * scale);
    list.AddCircleFilled(middle, 13 * scale, gizmo_shadow);
    list.AddCircleFilled(middle, 4.5F * scale, colour);
    for (int ray = 0; ray < 8; ++ray) {
        const double angle = ray * std::numbers::pi / 4;
        const dvec2 out = dvec2(std::cos(angle), std::sin(angle)) * static_cast<double>(scale);
        list.AddLine(im(marker.pixel - 0.5 + 7.0 * out), im(marker.pixel - 0.5 + 10.0 * out), colour, 1.5F * scale);
    }
    if (selected) list.AddCircle(middle, 13 * scale, theme::accent, 0, 2 * scale);
}

}  // namespace

void draw_gizmos(const Workspace& workspace, const Projection& projection) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    if (const std::optional<dvec2> hub = hub_of(workspace, projection)) {
        list.AddCircleFilled(im(*hub), 5 * workspace.text_scale, gizmo_shadow);
        list.AddCircleFilled(im(*hub), 3.5F * workspace.text_scale, theme::text);
    }
    for (const LightMarker& marker : light_markers(workspace, projection)) {
        draw_marker(list, marker, marker.id == workspace.editor.selection(), workspace.text_scale);
    }
    for (const Handle& handle : handles_of(workspace, projection)) {
        const ImU32 colour = theme::axes.at(static_cast<std::size_t>(handle.axis));
        draw_handle(list, handle, handle.axis == workspace.active_handle ? theme::text : colour, workspace.text_scale);
    }
}

}  // namespace minirt
