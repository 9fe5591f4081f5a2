#include "app/window/input/picking.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "app/window/input/handles.hpp"
#include "minirt/edit/selection.hpp"

namespace minirt {
namespace {

/// A light's marker, an object or the copy that draws one.
std::optional<Id> element_at(const Workspace& workspace, const dvec2& pixel) {
    if (const std::optional<Id> light = marker_at(workspace, pixel)) return light;
    const std::optional<Pick> pick = pick_at(workspace, pixel);
    return pick ? std::optional(pick->copy.value_or(pick->id)) : std::nullopt;
}

bool is_in_selection(const Editor& editor, Id id) {
    const std::optional<Id> parent = parent_of(editor.scene(), id);
    return editor.is_selected(id) || (parent && is_in_selection(editor, *parent));
}

/// Whether the pointer is inside the outline of a selected cutter, or at least of its own box.
bool is_on_cutter(const Workspace& workspace, const dvec2& pixel) {
    const Projection projection = projection_of(workspace);
    return std::ranges::any_of(summary_of(workspace).cutters, [&](const Id& id) {
        const Arrangement cutter(workspace.editor, {&id, 1});
        const glm::dmat3 axes = cutter.axes();
        const std::optional<Bounds> box = cutter.bounds(axes);
        if (!box) return false;
        const dvec3 low = (box->low - projection.eye() * axes) / (projection.ray(pixel) * axes);
        const dvec3 high = (box->high - projection.eye() * axes) / (projection.ray(pixel) * axes);
        const dvec3 enter = min(low, high);
        const dvec3 leave = max(low, high);
        return std::max({enter.x, enter.y, enter.z, 0.0}) <= std::min({leave.x, leave.y, leave.z});
    });
}

/// The middles of a box's faces, which are about as far out as the outline of what is in it.
std::array<dvec3, 6> face_middles(const Bounds& box) {
    const dvec3 middle = box.centre();
    const glm::dmat3 half{world_axis(0) * box.size() / 2.0, world_axis(1) * box.size() / 2.0,
                          world_axis(2) * box.size() / 2.0};
    return {middle - half[0], middle + half[0], middle - half[1], middle + half[1], middle - half[2], middle + half[2]};
}

}  // namespace

void click_at(Workspace& workspace, const dvec2& pixel, bool toggles, bool is_double_click) {
    Editor& editor = workspace.editor;
    const std::optional<Id> under = element_at(workspace, pixel);
    const std::optional<Id> target =
        under ? click_target(editor.scene(), *under, editor.selection(), is_double_click && !toggles) : std::nullopt;
    if (!toggles) return editor.select(target);
    if (target) editor.toggle_selected(*target);
}

std::optional<dvec3> take_hold(Workspace& workspace, const dvec2& pixel) {
    const Scene& scene = workspace.editor.scene();
    const std::optional<Id> under = element_at(workspace, pixel);
    const bool is_selected = under && is_in_selection(workspace.editor, *under);
    if (!is_selected && is_on_cutter(workspace, pixel)) return summary_of(workspace).pivot;
    // A floor or wall is under almost every stray drag, so it is moved only by its handles.
    if (!under || is_locked(scene, *under) || is_plane(get_element(scene, *under).value_or(Camera{})))
        return std::nullopt;
    if (!is_selected) click_at(workspace, pixel, false, false);
    const std::optional<Pick> pick = under->kind != Id::Kind::light ? pick_at(workspace, pixel) : std::nullopt;
    return pick ? pick->point : summary_of(workspace).pivot;
}

void select_within(Workspace& workspace, const std::array<dvec2, 2>& corners, bool adds) {
    Editor& editor = workspace.editor;
    const Projection projection = projection_of(workspace);
    const auto is_inside = [&](const std::optional<dvec2>& pixel) {
        return pixel && *pixel == clamp(*pixel, min(corners[0], corners[1]), max(corners[0], corners[1]));
    };
    const auto is_seen_inside = [&](const dvec3& point) { return is_inside(projection.pixel_of(point)); };
    const std::vector<LightMarker> markers = light_markers(workspace, projection);
    std::vector<Id> ids = adds ? editor.selected_ids() : std::vector<Id>();
    for (const Id id : selectable_ids(editor.scene())) {
        const auto marker = std::ranges::find(markers, id, &LightMarker::id);
        const std::optional<Bounds> box =
            editor.group_bounds().of(editor.scene(), get_element(editor.scene(), id).value_or(Camera{}), {}, 0);
        if (box ? std::ranges::all_of(face_middles(*box), is_seen_inside)
                : marker != markers.end() && is_inside(marker->pixel))
            ids.push_back(id);
    }
    editor.select_several(std::move(ids));
}

}  // namespace minirt
