#include "app/window/input/mouse.hpp"

#include <SDL_mouse.h>

#include "app/window/actions/inspect_actions.hpp"
#include "app/window/actions/view_actions.hpp"
#include "app/window/input/handles.hpp"
#include "minirt/edit/flight.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/edit/transform.hpp"

namespace minirt {
namespace {

dvec3 pivot_for(const Workspace& workspace, const dvec2& pixel) {
    const std::optional<Element> selected = workspace.editor.selected();
    if (selected && !is_plane(*selected)) {
        if (const std::optional<dvec3> place = pivot_of(*selected, workspace.editor.scene())) return *place;
    }
    const Projection projection = projection_of(workspace);
    const std::optional<Pick> pick = pick_at(workspace, pixel);
    const bool is_near = pick && distance(pick->point, projection.eye()) < 10 * workspace.reach;
    return pick && is_near ? pick->point : projection.eye() + projection.ray(pixel) * workspace.reach;
}

/// Selects what is under the pointer, and gives the hold on it if it can be dragged.
std::optional<Drag> take_hold(Workspace& workspace, const dvec2& pixel) {
    Editor& editor = workspace.editor;
    const std::optional<Id> before = editor.selection();
    const std::optional<int> handle = handle_at(workspace, pixel);
    const std::optional<Id> marker = marker_at(workspace, pixel);
    const bool on_selection = handle || is_on_hub(workspace, pixel);
    const std::optional<Pick> pick = on_selection || marker ? std::nullopt : pick_at(workspace, pixel);
    if (!on_selection) editor.select(pick ? pick->id : marker);

    const std::optional<Id> id = editor.selection();
    const std::optional<Element> element = editor.selected();
    const std::optional<dvec3> place = element ? pivot_of(*element, editor.scene()) : std::nullopt;
    // A floor or wall is under almost every stray drag, so it has to be selected first.
    if (!id || !element || !place || (is_plane(*element) && id != before)) return std::nullopt;
    return Drag{*id,
                *element,
                {pick ? pick->point : *place, pixel, handle ? std::optional(world_axis(*handle)) : std::nullopt}};
}

void drag_to(Workspace& workspace, const Drag& drag, const dvec2& pixel) {
    if (const std::optional<dvec3> offset = drag_offset(projection_of(workspace), drag.grip, pixel)) {
        edit(workspace, drag.id, moved(drag.start, *offset));
    }
}

}  // namespace

void Mouse::press(const SDL_MouseButtonEvent& event, bool with_alt, const dvec2& pixel, Workspace& workspace) {
    if (is_pressed()) return;
    button_ = event.button;
    if (button_ == SDL_BUTTON_RIGHT) {
        doing_ = Doing::looking;
        view_drag_.emplace(event);
    } else if (button_ == SDL_BUTTON_MIDDLE || with_alt) {
        doing_ = Doing::orbiting;
        view_drag_.emplace(event);
        pivot_ = pivot_for(workspace, pixel);
    } else if (button_ == SDL_BUTTON_LEFT && workspace.inspector.follows_pointer) {
        doing_ = Doing::holding;
        pin_pixel(workspace, pixel);
    } else if (button_ == SDL_BUTTON_LEFT) {
        doing_ = Doing::holding;
        workspace.editor.end_step();
        workspace.drag = take_hold(workspace, pixel);
    }
}

void Mouse::move(const SDL_MouseMotionEvent& event, const dvec2& pixel, double density, Workspace& workspace) {
    if (!accepts_edits(workspace)) release(button_, workspace);
    const dvec2 moved_by = view_drag_ ? dvec2(view_drag_->motion(event)) * density : dvec2(0);
    if (doing_ == Doing::nothing) workspace.active_handle = handle_at(workspace, pixel);
    if (doing_ == Doing::looking) look_by(workspace, moved_by);
    if (doing_ == Doing::orbiting) {
        orbit(workspace.view.camera, pivot_, dvec2(moved_by.x, -moved_by.y) * (0.25 / workspace.text_scale));
    }
    if (!workspace.drag) return;
    if (distance(pixel, workspace.drag->grip.pixel) > 4 * workspace.text_scale) doing_ = Doing::dragging;
    if (doing_ == Doing::dragging) drag_to(workspace, *workspace.drag, pixel);
}

void Mouse::release(int button, Workspace& workspace) {
    if (button != button_) return;
    button_ = 0;
    doing_ = Doing::nothing;
    view_drag_.reset();
    workspace.drag.reset();
}

}  // namespace minirt
