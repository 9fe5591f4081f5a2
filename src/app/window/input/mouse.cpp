#include "app/window/input/mouse.hpp"

#include <SDL_mouse.h>

#include "app/window/actions/inspect_actions.hpp"
#include "app/window/actions/view_actions.hpp"
#include "app/window/input/commands.hpp"
#include "app/window/input/dragging.hpp"
#include "app/window/input/handles.hpp"
#include "app/window/input/picking.hpp"
#include "minirt/edit/flight.hpp"
#include "minirt/edit/selection.hpp"

namespace minirt {
namespace {

/// The surface under a pixel or, if that is far off, a point in mid-air.
dvec3 point_at(const Workspace& workspace, const dvec2& pixel) {
    const Projection projection = projection_of(workspace);
    const std::optional<Pick> pick = pick_at(workspace, pixel);
    const bool is_near = pick && distance(pick->point, projection.eye()) < 10 * workspace.reach;
    return pick && is_near ? pick->point : projection.eye() + projection.ray(pixel) * workspace.reach;
}

dvec3 orbit_pivot(const Workspace& workspace, const dvec2& pixel) {
    const std::optional<Element> selected = workspace.editor.selected();
    const std::optional<dvec3> pivot = selected && !is_plane(*selected) ? summary_of(workspace).pivot : std::nullopt;
    return pivot ? *pivot : point_at(workspace, pixel);
}

}  // namespace

void Mouse::press(const SDL_MouseButtonEvent& event, const Pointer& pointer, Workspace& workspace) {
    if (is_pressed()) return;
    button_ = event.button;
    pressed_ = pointer;
    is_double_click_ = event.clicks % 2 == 0;
    if (button_ == SDL_BUTTON_RIGHT) {
        doing_ = Doing::looking;
        view_drag_.emplace(event);
    } else if (button_ == SDL_BUTTON_MIDDLE || pointer.with(Key::alt)) {
        doing_ = pointer.with(Key::shift) ? Doing::panning : Doing::orbiting;
        view_drag_.emplace(event);
        pivot_ = doing_ == Doing::panning ? point_at(workspace, pointer.pixel) : orbit_pivot(workspace, pointer.pixel);
    } else if (button_ == SDL_BUTTON_LEFT && workspace.inspector.follows_pointer) {
        pin_pixel(workspace, pointer.pixel);
    } else if (button_ == SDL_BUTTON_LEFT) {
        doing_ = Doing::holding;
        workspace.active_handle = pointer.with(Key::shift) ? std::nullopt : handle_at(workspace, pointer.pixel);
    }
}

void Mouse::move(const SDL_MouseMotionEvent& event, const Pointer& pointer, double density, Workspace& workspace) {
    if (!accepts_edits(workspace)) let_go(workspace);
    if (view_drag_) move_view(dvec2(view_drag_->motion(event)) * density, workspace);
    if (doing_ == Doing::nothing) workspace.active_handle = handle_at(workspace, pointer.pixel);
    if (doing_ == Doing::holding && distance(pointer.pixel, pressed_.pixel) > 4 * workspace.text_scale) {
        const bool is_held =
            !pressed_.with(Key::shift) && begin_drag(workspace, pressed_.pixel, workspace.active_handle);
        doing_ = is_held ? Doing::dragging : Doing::selecting;
    }
    if (doing_ == Doing::selecting) workspace.selection_rectangle = {pressed_.pixel, pointer.pixel};
    if (workspace.drag) drag_to(workspace, *workspace.drag, pointer.pixel, pointer.with(Key::ctrl));
}

void Mouse::release(int button, Workspace& workspace) {
    if (button != button_) return;
    const bool adds = pressed_.with(Key::shift);
    // The first of two clicks brings up the handles, perhaps under the pointer.
    const bool is_click = doing_ == Doing::holding && (!workspace.active_handle || is_double_click_);
    if (is_click && accepts_edits(workspace)) click_at(workspace, pressed_.pixel, adds, is_double_click_);
    if (workspace.selection_rectangle) select_within(workspace, *workspace.selection_rectangle, adds);
    let_go(workspace);
}

void Mouse::scroll(double notches, const Pointer& pointer, Workspace& workspace) {
    if (!pointer.with(Key::ctrl)) return zoom(workspace.view.camera, notches);
    dolly(workspace.view.camera, point_at(workspace, pointer.pixel), notches);
}

void Mouse::move_view(const dvec2& pixels, Workspace& workspace) const {
    Camera& camera = workspace.view.camera;
    const dvec2 way(pixels.x, -pixels.y);
    if (doing_ == Doing::looking) look_by(workspace, pixels);
    if (doing_ == Doing::orbiting) orbit(camera, pivot_, way * (0.25 / workspace.text_scale));
    if (doing_ == Doing::panning) fly(camera, dvec3(-way, 0) * projection_of(workspace).pixel_size_at(pivot_));
}

void Mouse::let_go(Workspace& workspace) {
    button_ = 0;
    doing_ = Doing::nothing;
    view_drag_.reset();
    workspace.drag.reset();
    workspace.selection_rectangle.reset();
}

}  // namespace minirt
