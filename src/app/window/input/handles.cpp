#include "app/window/input/handles.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include "minirt/edit/selection.hpp"
#include "minirt/scene/overloaded.hpp"

namespace minirt {
namespace {

// In pixels of an ordinary display.
constexpr double handle_length = 84;
constexpr double handle_gap = 16;
constexpr double arc_radius = 72;
constexpr double grab_distance = 8;

/// The sine of the shallowest angle at which an arc is shown.
constexpr double shallowest_arc = 0.12;

double distance_to(const HandleShape& shape, const dvec2& pixel) {
    double nearest = distance(pixel, shape.path.front());
    for (std::size_t i = 1; i < shape.path.size(); ++i) {
        const dvec2 from = shape.path[i - 1];
        const dvec2 line = shape.path[i] - from;
        const double share = std::clamp(dot(pixel - from, line) / dot(line, line), 0.0, 1.0);
        nearest = std::min(nearest, distance(pixel, from + line * share));
    }
    return nearest;
}

/// The uniform square comes last, because it is put wherever the others leave room.
std::vector<Handle> useful_handles(const Arrangement& selection) {
    using enum Handle::Kind;
    std::vector<Handle> handles{{move, std::nullopt}};
    for (int axis = 0; axis < 3; ++axis) {
        handles.push_back({move, axis});
        if (selection.ids().size() > 1 || selection.is_changed_by(selection.turned(world_axis(axis), 45)))
            handles.push_back({turn, axis});
        if (selection.leading_size(axis) > 0) handles.push_back({resize, axis});
    }
    if (selection.leading_size(std::nullopt) > 0) handles.push_back({resize, std::nullopt});
    return handles;
}

/// Lays handles out around a pivot that is in front of the eye.
struct HandleLayout {
    const Projection& projection;
    dvec3 pivot;
    dvec2 hub;
    double scale;

    /// Where a line from the pivot ends that would be `pixels` long if it were seen from its side.
    dvec2 end_of(const dvec3& way, double pixels) const {
        return projection.pixel_of(pivot + way * (pixels * scale * projection.pixel_size_at(pivot))).value_or(hub);
    }

    std::vector<dvec2> arrow(const dvec3& way, double extra = 0) const {
        const dvec2 seen = (end_of(way, handle_length) - hub) / scale;
        if (length(seen) < grab_distance) return {};
        const dvec2 unit = normalize(seen) * scale;
        return {hub + unit * handle_gap,
                hub + unit * (std::clamp(length(seen), handle_length / 2, handle_length) + extra)};
    }

    /// In a quarter that has no more than one arrow at its edge. While it is held, it is a whole ring.
    std::vector<dvec2> arc(int axis, bool is_held) const {
        if (std::abs(normalize(pivot - projection.eye())[axis]) < shallowest_arc) return {};
        const dvec3 from = -world_axis(axis == 0 ? 2 : 0);
        const dvec3 to = world_axis(axis == 1 ? 2 : 1);
        std::vector<dvec2> path;
        for (int degrees = 15; degrees <= (is_held ? 375 : 70); degrees += 5) {
            const double angle = glm::radians(1.0 * degrees);
            path.push_back(end_of(from * std::cos(angle) + to * std::sin(angle), arc_radius));
        }
        return path;
    }

    /// Just past the arrow that runs the same way.
    HandleShape axis_square(const Handle& handle, dvec3 way) const {
        const dvec3 nearest = nearest_world_axes(axes_of(way)).forward;
        const std::vector<dvec2> path = arrow(way * dot(nearest, dvec3(1)), handle_gap);
        if (path.empty()) return {};
        return {handle, {path.back()}, static_cast<int>(dot(abs(nearest), dvec3(0, 1, 2)))};
    }

    dvec2 free_corner(std::span<const HandleShape> others) const {
        const auto corner = [&](double x, double y) { return hub + dvec2(x, y) * (0.7 * arc_radius * scale); };
        const auto is_free = [&](const dvec2& at) {
            return std::ranges::all_of(
                others, [&](const HandleShape& other) { return distance_to(other, at) > handle_gap * scale; });
        };
        const std::array corners{corner(1, -1), corner(1, 1), corner(-1, 1)};
        const auto* found = std::ranges::find_if(corners, is_free);
        return found != corners.end() ? *found : corner(1.6, -1.6);
    }
};

}  // namespace

const SelectionSummary& summary_of(const Workspace& workspace) {
    const Editor& editor = workspace.editor;
    SelectionSummary& summary = workspace.selection_summary;
    const std::pair version{editor.revision(), editor.time()};
    if (summary.selection == editor.shared_selection() && summary.revision_and_time == version) return summary;
    summary = {editor.shared_selection(), version};
    const Arrangement selection(editor, handled_ids(workspace));
    summary.pivot = selection.pivot();
    summary.axes = selection.axes();
    if (summary.pivot) summary.handles = useful_handles(selection);
    for (const Id id : editor.selected_ids()) {
        if (membership_of(editor.scene(), id).role != MemberRole::part) summary.cutters.push_back(id);
    }
    return summary;
}

std::vector<Id> handled_ids(const Workspace& workspace) {
    std::vector<Id> ids = workspace.editor.selected_roots();
    std::erase_if(ids, [&](Id id) { return id.kind == Id::Kind::camera || is_locked(workspace.editor.scene(), id); });
    return ids;
}

std::vector<HandleShape> handles_of(const Workspace& workspace, const Projection& projection) {
    const SelectionSummary& summary = summary_of(workspace);
    const std::optional<dvec2> hub = summary.pivot ? projection.pixel_of(*summary.pivot) : std::nullopt;
    if (!summary.pivot || !hub || distance(*hub, projection.middle()) > length(dvec2(workspace.size))) return {};
    const HandleLayout layout{projection, *summary.pivot, *hub, workspace.text_scale};
    const auto is_held = [&](const Handle& handle) { return workspace.drag && workspace.drag->handle == handle; };
    std::vector<HandleShape> shapes;
    for (const Handle& handle : summary.handles) {
        HandleShape shape{handle, {*hub}, handle.axis};
        if (handle.kind == Handle::Kind::resize) {
            if (handle.axis) shape = layout.axis_square(handle, summary.axes[*handle.axis]);
            if (!handle.axis) shape.path = {layout.free_corner(shapes)};
        } else if (handle.axis) {
            shape.path = handle.kind == Handle::Kind::move ? layout.arrow(world_axis(*handle.axis))
                                                           : layout.arc(*handle.axis, is_held(handle));
        }
        if (!shape.path.empty()) shapes.push_back(std::move(shape));
    }
    if (workspace.drag)
        std::erase_if(shapes,
                      [&](const HandleShape& shape) { return !is_held(shape.handle) && shape.handle != Handle{}; });
    return shapes;
}

std::vector<LightMarker> light_markers(const Workspace& workspace, const Projection& projection) {
    if (!workspace.show_panel && !workspace.editor.selection() && now() > workspace.markers_until) return {};
    const Scene& scene = workspace.editor.scene();
    std::vector<LightMarker> markers;
    for (const Id id : ids_of(scene, Id::Kind::light)) {
        if (is_hidden(scene, id) && !workspace.editor.is_selected(id)) continue;
        const Light& light = *scene.lights[id.index];
        const Transform transform = to_scene(scene, id);
        const Overloaded place_in_view{[&](const Sun& sun) {
                                           return projection.eye() -
                                                  normalize(transform.linear * sun.direction) * workspace.reach;
                                       },
                                       [&](const auto& other) { return transform(other.position); }};
        const dvec3 place = std::visit(place_in_view, light);
        const std::optional<dvec2> pixel = projection.pixel_of(place);
        if (!pixel || *pixel != clamp(*pixel, dvec2(0), dvec2(workspace.size))) continue;
        markers.push_back({id, *pixel, std::visit([](const auto& one) { return one.colour; }, light)});
        if (const auto* spot = std::get_if<SpotLight>(&light)) {
            const double beam = handle_length / 2 * workspace.text_scale * projection.pixel_size_at(place);
            markers.back().aim = projection.pixel_of(place + normalize(transform.linear * spot->direction) * beam);
        }
    }
    return markers;
}

std::optional<Handle> handle_at(const Workspace& workspace, const dvec2& pixel) {
    const std::vector<HandleShape> shapes = handles_of(workspace, projection_of(workspace));
    const auto nearest =
        std::ranges::min_element(shapes, {}, [&](const HandleShape& one) { return distance_to(one, pixel); });
    const bool is_near = nearest != shapes.end() && distance_to(*nearest, pixel) < grab_distance * workspace.text_scale;
    return is_near ? std::optional(nearest->handle) : std::nullopt;
}

std::optional<Id> marker_at(const Workspace& workspace, const dvec2& pixel) {
    for (const LightMarker& marker : light_markers(workspace, projection_of(workspace))) {
        if (distance(marker.pixel, pixel) < 1.6 * grab_distance * workspace.text_scale) return marker.id;
    }
    return std::nullopt;
}

}  // namespace minirt
