#include "app/window/actions/arrange_actions.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>

#include "app/window/actions/edit_actions.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/edit/steps.hpp"

namespace minirt {
namespace {

/// `verb` is for saying that the edit does nothing.
template <class Change>
void arrange(Workspace& workspace, std::string_view verb, Change change) {
    const Arrangement selection(workspace.editor, edited_ids(workspace));
    if (selection.ids().empty()) return;
    const Changes changes = change(selection);
    if (selection.is_changed_by(changes)) return static_cast<void>(edit(workspace, changes));
    const std::string_view noun = describe(changes.front().element.value_or(Camera{})).noun;
    say(workspace,
        fmt::format("{} {} changes nothing", verb, changes.size() > 1 ? "these" : fmt::format("this {}", noun)));
}

template <class Change>
void arrange_standing(Workspace& workspace, std::string_view verb, Change change) {
    arrange(workspace, verb, [&](const Arrangement& selection) {
        Changes changes = change(selection);
        return is_standing(selection, ray_cast_of(workspace)) ? selection.standing(std::move(changes)) : changes;
    });
}

/// `change` gives nothing where there is no surface for it.
template <class Change>
void arrange_on_surface(Workspace& workspace, const char* no_surface, Change change) {
    const Arrangement selection(workspace.editor, edited_ids(workspace));
    if (selection.ids().empty()) return;
    const std::optional<Changes> changes = change(selection, ray_cast_of(workspace));
    if (!changes) return say(workspace, selection.bounds() ? no_surface : "Only shapes and groups rest on a surface");
    if (!selection.is_changed_by(*changes)) return say(workspace, "It is there already");
    edit(workspace, *changes);
}

dvec3 nearest_in_world(const Workspace& workspace, const dvec3& seen) {
    return along(nearest_world_axes(axes_of(workspace.view.camera)), seen);
}

}  // namespace

void move_selection(Workspace& workspace, const dvec3& taps) {
    arrange(workspace, "Moving", [&](const Arrangement& selection) {
        return selection.nudged(nearest_in_world(workspace, taps), move_step(workspace.reach));
    });
}

void turn_selection(Workspace& workspace, const dvec3& axis, double taps) {
    // A left-handed camera shows every turn mirrored.
    const double degrees = (workspace.view.camera.left_handed ? -15 : 15) * taps;
    arrange(workspace, "Turning",
            [&](const Arrangement& selection) { return selection.turned(nearest_in_world(workspace, axis), degrees); });
}

void grow_selection(Workspace& workspace, double taps) {
    arrange_standing(workspace, "Resizing",
                     [&](const Arrangement& selection) { return selection.grown(taps, move_step(workspace.reach)); });
}

void lengthen_selection(Workspace& workspace, double taps) {
    arrange_standing(workspace, "Lengthening", [&](const Arrangement& selection) {
        return selection.lengthened(taps, move_step(workspace.reach));
    });
}

void restand_selection(Workspace& workspace) {
    arrange(workspace, "Tipping", [](const Arrangement& selection) { return selection.on_next_side(); });
}

void drop_selection(Workspace& workspace) {
    arrange_on_surface(workspace, "There is nothing beneath it", [](const Arrangement& selection, const RayCast& cast) {
        const std::optional<Contact> landing = landing_of(selection, cast);
        return landing ? std::optional(dropped(selection, *landing)) : std::nullopt;
    });
}

void sink_selection(Workspace& workspace) {
    const auto sink = [&](const Arrangement& selection, const RayCast& cast) {
        const std::optional<Contact> contact = contact_of(selection, cast, workspace.view.camera.position);
        return contact ? std::optional(half_sunk(selection, *contact)) : std::nullopt;
    };
    arrange_on_surface(workspace, "It touches nothing: drag it on to a surface first", sink);
}

void centre_selection(Workspace& workspace) {
    const auto centre = [&](const Arrangement& selection, const RayCast& cast) {
        const std::optional<Contact> contact = contact_of(selection, cast, workspace.view.camera.position);
        return contact ? centred(selection, *contact) : std::nullopt;
    };
    arrange_on_surface(workspace, "It is on nothing that has a middle: drag it on to a shape first", centre);
}

void move_light(Workspace& workspace, const dvec3& taps) {
    const Scene& scene = workspace.editor.scene();
    const auto is_fixed = [&](Id id) { return id.kind != Id::Kind::light || is_locked(scene, id); };
    std::vector<Id> ids = workspace.editor.selected_ids();
    std::erase_if(ids, is_fixed);
    if (ids.empty()) {
        const std::vector<Id> lights = ids_of(scene, Id::Kind::light);
        if (lights.empty()) return say(workspace, "This scene has no light: H opens the panel, to add one");
        const auto first = std::ranges::find_if_not(lights, is_fixed);
        if (first == lights.end()) return say(workspace, "Every light is locked");
        ids = {*first};
    }
    const Arrangement lights(workspace.editor, ids);
    edit(workspace, lights.nudged(nearest_in_world(workspace, taps), move_step(2.5 * workspace.reach)));
    workspace.markers_until = now() + Seconds(1.5);
}

RayCast ray_cast_of(const Workspace& workspace) {
    return [&workspace](const dvec3& origin, const dvec3& direction,
                        std::span<const Id> ignored) -> std::optional<SurfacePoint> {
        if (!workspace.renderer) return std::nullopt;
        const std::optional<Pick> pick = workspace.renderer->pick(origin, direction, ignored);
        if (!pick || !has_element(workspace.editor.scene(), pick->copy.value_or(pick->id))) return std::nullopt;
        // The normal was found in single precision, and that of a level or upright face should be exact.
        const dvec3 normal = mix(pick->normal, dvec3(0), lessThan(abs(pick->normal), dvec3(1e-5)));
        return SurfacePoint{pick->copy.value_or(pick->id), pick->point, normalize(normal)};
    };
}

}  // namespace minirt
