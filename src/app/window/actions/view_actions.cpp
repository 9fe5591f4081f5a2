#include "app/window/actions/view_actions.hpp"

#include <fmt/format.h>

#include "minirt/app/mode_names.hpp"
#include "minirt/edit/flight.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/edit/transform.hpp"
#include "minirt/scene/start_view.hpp"

namespace minirt {
namespace {

/// Nothing if the selection is empty, or has no place.
std::optional<Bounds> bounds_of_selection(const Workspace& workspace) {
    const Arrangement selection(workspace.editor, workspace.editor.selected_roots());
    if (const std::optional<Bounds> bounds = selection.bounds(); bounds && bounds->size() != dvec3(0)) return bounds;
    const std::optional<Id> active = workspace.editor.selection();
    const std::optional<dvec3>& place = selection.pivot();
    if (!active || active->kind == Id::Kind::object || !place) return std::nullopt;
    return Bounds{*place - workspace.reach / 8, *place + workspace.reach / 8};
}

}  // namespace

void fly_for(Workspace& workspace, const dvec3& seconds) {
    fly(workspace.view.camera, seconds * workspace.reach / 2.0);
}

void look_by(Workspace& workspace, const dvec2& pixels) {
    Camera& camera = workspace.view.camera;
    look(camera, dvec2(pixels.x, -pixels.y) * (1.5 * camera.fov / workspace.size.x));
}

void frame_selection(Workspace& workspace) {
    std::optional<Bounds> bounds = bounds_of_selection(workspace);
    if (!bounds) bounds = bounds_of(workspace.editor.scene());
    if (!bounds || bounds->size() == dvec3(0)) return say(workspace, "There is nothing to frame");
    frame(workspace.view.camera, *bounds, static_cast<double>(workspace.size.x) / workspace.size.y);
}

void view_along(Workspace& workspace, const dvec3& axis) {
    Camera& camera = workspace.view.camera;
    const std::optional<Bounds> selected = bounds_of_selection(workspace);
    const std::optional<Bounds> bounds = selected ? selected : bounds_of(workspace.editor.scene());
    const dvec3 middle = bounds ? bounds->centre() : world_up * (workspace.reach / 10);
    const double size = bounds ? length(bounds->size()) : 0;
    look_along(camera, axis, middle, std::max(distance(camera.position, middle), size));
    if (!selected && size > 0) frame_selection(workspace);
}

std::optional<Id> current_camera(const Workspace& workspace) {
    const Scene& scene = workspace.editor.scene();
    return has_element(scene, workspace.camera) ? workspace.camera : neighbour_of(scene, Id::Kind::camera, {});
}

bool has_keyed_camera(const Workspace& workspace) {
    const std::optional<Id> camera = current_camera(workspace);
    return camera && workspace.editor.animation().find(*camera) != nullptr;
}

Camera home_of(const Workspace& workspace) {
    const Scene& scene = workspace.editor.scene();
    const std::optional<Id> id = current_camera(workspace);
    return id ? scene.cameras[id->index].value_or(Camera{}) : start_camera(scene);
}

void go_home(Workspace& workspace) { workspace.view.camera = home_of(workspace); }

void look_through(Workspace& workspace, Id camera) {
    workspace.camera = camera;
    go_home(workspace);
}

void next_camera(Workspace& workspace) {
    const std::optional<Id> next = neighbour_of(workspace.editor.scene(), Id::Kind::camera, current_camera(workspace));
    if (!next) return say(workspace, "This scene has no camera: T makes the view one");
    look_through(workspace, *next);
    say(workspace, fmt::format("Camera {}", next->index + 1));
}

bool view_has_moved(const Workspace& workspace) { return workspace.view.camera != home_of(workspace); }

void keeping_view_on_camera(Workspace& workspace, const std::function<void()>& change) {
    const bool was_on_camera = current_camera(workspace) && !view_has_moved(workspace);
    change();
    if (was_on_camera) go_home(workspace);
}

bool take_view(Workspace& workspace) {
    const Id id = current_camera(workspace).value_or(next_id(workspace.editor.scene(), Id::Kind::camera));
    const std::optional<Element> before = get_element(workspace.editor.scene(), id);
    const Element seen = workspace.view.camera;
    Element camera = before.value_or(Camera{});
    for (const Field& field : describe(seen).fields) {
        if (field.name != "name" && field.get(seen) != field.get(camera))
            camera = with_value(camera, field, field.get(seen));
    }
    if (!edit(workspace, id, camera)) return false;
    say(workspace, "This view is now the scene's camera");
    return true;
}

std::string_view name_of(DisplayMode mode) { return display_mode_names.at(static_cast<std::size_t>(mode)); }
std::string_view name_of(LightMode mode) { return light_mode_names.at(static_cast<std::size_t>(mode)); }

std::string_view name_of(std::optional<Sky::Kind> sky) {
    if (!sky) return "own";
    return sky == Sky::Kind::day ? "day" : "night";
}

void next_light_mode(Workspace& workspace) {
    LightMode& lights = workspace.view_options.lights;
    lights = next_of(lights, light_mode_names.size());
    say(workspace, fmt::format("Lights: {}", name_of(lights)));
}

void next_sky(Workspace& workspace) {
    std::optional<Sky::Kind>& sky = workspace.view.sky;
    sky = sky == Sky::Kind::night ? std::nullopt : std::optional(sky ? Sky::Kind::night : Sky::Kind::day);
    say(workspace, fmt::format("Sky: {}", sky ? name_of(sky) : "the scene's own"));
}

}  // namespace minirt
