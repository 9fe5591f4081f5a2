#include "app/window/input/dragging.hpp"

#include <fmt/format.h>

#include "app/window/actions/arrange_actions.hpp"
#include "app/window/input/handles.hpp"
#include "app/window/input/picking.hpp"

namespace minirt {
namespace {

void drag_move(Workspace& workspace, const Drag& drag, const dvec2& pixel, bool snaps) {
    const Projection projection = projection_of(workspace);
    if (drag.slide) {
        const std::optional<Changes> slid =
            drag.slide->to(drag.start, ray_cast_of(workspace), projection, pixel, snaps);
        if (slid) edit(workspace, *slid);
    } else if (const std::optional<dvec3> offset = drag_offset(projection, drag.grip, pixel)) {
        const dvec3 pivot = drag.start.pivot().value_or(drag.grip.point);
        const double step = snap_step(projection, drag.grip.point);
        edit(workspace, drag.start.moved(snaps ? snapped_offset(*offset, pivot, step) : *offset));
    }
}

void drag_turn(Workspace& workspace, const Drag& drag, const dvec2& pixel, bool snaps) {
    const double degrees = drag_angle(projection_of(workspace), drag.grip, pixel, snaps);
    const Changes turned =
        degrees != 0 ? drag.start.turned(drag.grip.axis.value_or(world_up), degrees) : drag.start.moved({});
    if (edit(workspace, turned)) say(workspace, fmt::format("{:g}°", degrees));
}

void drag_resize(Workspace& workspace, const Drag& drag, const dvec2& pixel, bool snaps) {
    const double before = drag.start.leading_size(drag.handle.axis);
    const double after = drag_size(projection_of(workspace), drag.grip, pixel, before, snaps);
    Changes resized = drag.start.resized(after / before, drag.handle.axis);
    if (drag.is_standing) resized = drag.start.standing(std::move(resized));
    if (edit(workspace, resized)) say(workspace, fmt::format("From {:g} to {:g}", before, after));
}

}  // namespace

bool begin_drag(Workspace& workspace, const dvec2& pixel, std::optional<Handle> handle) {
    const std::optional<dvec3> point = handle ? summary_of(workspace).pivot : take_hold(workspace, pixel);
    if (!point) return false;
    workspace.editor.end_step();
    Drag drag{{workspace.editor, handled_ids(workspace)}, handle.value_or(Handle{}), {*point, pixel}};
    const RayCast cast = ray_cast_of(workspace);
    if (drag.handle.axis) drag.grip.axis = world_axis(*drag.handle.axis);
    if (drag.handle == Handle{}) drag.slide = Slide::begin(drag.start, cast, projection_of(workspace), pixel);
    if (drag.handle.kind == Handle::Kind::resize) drag.is_standing = is_standing(drag.start, cast);
    workspace.drag = std::move(drag);
    return true;
}

void drag_to(Workspace& workspace, const Drag& drag, const dvec2& pixel, bool snaps) {
    if (drag.handle.kind == Handle::Kind::move) drag_move(workspace, drag, pixel, snaps);
    if (drag.handle.kind == Handle::Kind::turn) drag_turn(workspace, drag, pixel, snaps);
    if (drag.handle.kind == Handle::Kind::resize) drag_resize(workspace, drag, pixel, snaps);
}

}  // namespace minirt
