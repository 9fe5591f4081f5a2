#include "app/window/input/handles.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "minirt/edit/transform.hpp"
#include "minirt/scene/overloaded.hpp"

namespace minirt {
namespace {

// In pixels of an ordinary display.
constexpr double handle_length = 84;
constexpr double handle_gap = 16;
constexpr double grab_distance = 8;

double distance_to(const Handle& handle, const dvec2& pixel) {
    const dvec2 line = handle.to - handle.from;
    return distance(pixel, handle.from + line * std::clamp(dot(pixel - handle.from, line) / dot(line, line), 0.0, 1.0));
}

std::optional<dvec3> handled_place(const Workspace& workspace) {
    const std::optional<Element> selected = workspace.editor.selected();
    return selected && !std::holds_alternative<Camera>(*selected) ? pivot_of(*selected, workspace.editor.scene())
                                                                  : std::nullopt;
}

}  // namespace

std::optional<dvec2> hub_of(const Workspace& workspace, const Projection& projection) {
    const std::optional<dvec3> place = handled_place(workspace);
    const std::optional<dvec2> hub = place ? projection.pixel_of(*place) : std::nullopt;
    return hub && distance(*hub, projection.middle()) < length(dvec2(workspace.size)) ? hub : std::nullopt;
}

std::vector<Handle> handles_of(const Workspace& workspace, const Projection& projection) {
    const std::optional<dvec3> place = handled_place(workspace);
    const std::optional<dvec2> middle = hub_of(workspace, projection);
    if (!place || !middle) return {};
    const double scale = workspace.text_scale;
    std::vector<Handle> handles;
    for (int axis = 0; axis < 3; ++axis) {
        const dvec3 tip = *place + world_axis(axis) * (handle_length * scale * projection.pixel_size_at(*place));
        const dvec2 seen = (projection.pixel_of(tip).value_or(*middle) - *middle) / scale;
        if (length(seen) < grab_distance) continue;
        const dvec2 unit = normalize(seen) * scale;
        const double reach = std::clamp(length(seen), handle_length / 2, handle_length);
        handles.push_back({axis, *middle + unit * handle_gap, *middle + unit * reach});
    }
    return handles;
}

std::vector<LightMarker> light_markers(const Workspace& workspace, const Projection& projection) {
    if (!workspace.show_panel && !workspace.editor.selection() && now() > workspace.markers_until) return {};
    const Overloaded place_in_view{
        [&](const Sun& sun) { return projection.eye() - normalize(sun.direction) * workspace.reach; },
        [](const auto& light) { return light.position; }};
    const Slots<Light>& lights = workspace.editor.scene().lights;
    std::vector<LightMarker> markers;
    for (std::uint32_t index = 0; index < lights.size(); ++index) {
        const std::optional<Light>& light = lights[index];
        if (!light) continue;
        const dvec3 place = std::visit(place_in_view, *light);
        const std::optional<dvec2> pixel = projection.pixel_of(place);
        if (!pixel || *pixel != clamp(*pixel, dvec2(0), dvec2(workspace.size))) continue;
        markers.push_back(
            {{Id::Kind::light, index}, *pixel, std::visit([](const auto& l) { return l.colour; }, *light)});
        if (const auto* spot = std::get_if<SpotLight>(&*light)) {
            const double beam = handle_length / 2 * workspace.text_scale * projection.pixel_size_at(place);
            markers.back().aim = projection.pixel_of(place + normalize(spot->direction) * beam);
        }
    }
    return markers;
}

bool is_on_hub(const Workspace& workspace, const dvec2& pixel) {
    const std::optional<dvec2> hub = hub_of(workspace, projection_of(workspace));
    return hub && distance(*hub, pixel) < grab_distance * workspace.text_scale;
}

std::optional<int> handle_at(const Workspace& workspace, const dvec2& pixel) {
    const std::vector<Handle> handles = handles_of(workspace, projection_of(workspace));
    const auto nearest =
        std::ranges::min_element(handles, {}, [&](const Handle& one) { return distance_to(one, pixel); });
    const bool is_near =
        nearest != handles.end() && distance_to(*nearest, pixel) < grab_distance * workspace.text_scale;
    return is_near ? std::optional(nearest->axis) : std::nullopt;
}

std::optional<Id> marker_at(const Workspace& workspace, const dvec2& pixel) {
    for (const LightMarker& marker : light_markers(workspace, projection_of(workspace))) {
        if (distance(marker.pixel, pixel) < 1.6 * grab_distance * workspace.text_scale) return marker.id;
    }
    return std::nullopt;
}

}  // namespace minirt
