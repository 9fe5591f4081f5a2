#include "app/window/ui/gizmos.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "app/window/input/handles.hpp"
#include "app/window/ui/theme.hpp"

namespace minirt {
namespace {

constexpr ImU32 gizmo_shadow = IM_COL32(0, 0, 0, 150);

ImVec2 im(const dvec2& pixel) { return {static_cast<float>(pixel.x), static_cast<float>(pixel.y)}; }

void draw_arrow(ImDrawList& list, const dvec2& from, const dvec2& to, ImU32 colour, float scale) {
    const dvec2 ahead = normalize(to - from) * static_cast<double>(scale);
    const dvec2 across(-ahead.y, ahead.x);
    const dvec2 neck = to - 13.0 * ahead;
    const auto arrow = [&](double margin, ImU32 fill) {
        const dvec2 shaft = (1.5 + margin) * across;
        const dvec2 head = (6 + 1.5 * margin) * across;
        const dvec2 base = neck - margin * ahead;
        // Clockwise, as ImGui's smoothing wants. The shaft tapers, or SDL would snap an upright one to whole pixels.
        list.AddQuadFilled(im(from - 0.9 * shaft), im(neck - shaft), im(neck + shaft), im(from + 0.9 * shaft), fill);
        list.AddTriangleFilled(im(to + 2 * margin * ahead), im(base + head), im(base - head), fill);
    };
    arrow(1, gizmo_shadow);
    arrow(0, colour);
}

void draw_arc(ImDrawList& list, std::span<const dvec2> path, ImU32 colour, float scale) {
    const auto stroke = [&](ImU32 fill, float width) {
        for (const dvec2& pixel : path) list.PathLineTo(im(pixel));
        list.PathStroke(fill, 0, width * scale);
    };
    stroke(gizmo_shadow, 5.2F);
    stroke(colour, 3.2F);
}

void draw_handle(ImDrawList& list, const HandleShape& shape, bool is_active, float scale) {
    const ImU32 own = shape.world_axis ? theme::axes.at(static_cast<std::size_t>(*shape.world_axis)) : theme::text;
    const ImU32 lit = shape.world_axis ? theme::text : theme::accent;
    const ImU32 colour = is_active ? lit : own;
    const dvec2& first = shape.path.front();
    if (shape.handle.kind == Handle::Kind::turn) return draw_arc(list, shape.path, colour, scale);
    if (shape.handle.kind == Handle::Kind::resize) {
        list.AddRectFilled(im(first - 6.0 * scale), im(first + 6.0 * scale), gizmo_shadow);
        list.AddRectFilled(im(first - 5.0 * scale), im(first + 5.0 * scale), colour);
    } else if (shape.handle.axis) {
        draw_arrow(list, first, shape.path.back(), colour, scale);
    } else {
        list.AddCircleFilled(im(first), 5 * scale, gizmo_shadow);
        list.AddCircleFilled(im(first), 3.5F * scale, colour);
    }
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
    const float scale = workspace.text_scale;
    for (const HandleShape& shape : handles_of(workspace, projection))
        draw_handle(list, shape, shape.handle == workspace.active_handle, scale);
    for (const LightMarker& marker : light_markers(workspace, projection))
        draw_marker(list, marker, workspace.editor.is_selected(marker.id), scale);
    if (const auto& corners = workspace.selection_rectangle) {
        const ImVec2 low = im(min((*corners)[0], (*corners)[1]));
        const ImVec2 high = im(max((*corners)[0], (*corners)[1]));
        list.AddRectFilled(low, high, theme::faded(theme::accent, 0.15F));
        list.AddRect(low, high, theme::accent, 0, 0, scale);
    }
}

}  // namespace minirt
