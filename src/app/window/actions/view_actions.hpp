#pragma once

#include "app/window/workspace.hpp"

// What commands do to the view.

namespace minirt {

/// Flies for `seconds` along the picture's right, up and ahead.
void fly_for(Workspace& workspace, const dvec3& seconds);

/// Turns the view as far as the picture would move in `pixels`.
void look_by(Workspace& workspace, const dvec2& pixels);

/// Fills the picture with the selection, or with every object.
void frame_selection(Workspace& workspace);

/// Looks along a world axis: at the selection, from as far away as before, or else at every object.
void view_along(Workspace& workspace, const dvec3& axis);

/// The camera that the view set out from or, if that has been deleted, another.
std::optional<Id> current_camera(const Workspace& workspace);
bool has_keyed_camera(const Workspace& workspace);

/// That camera as it is now, or the view that a scene with none opens on.
Camera home_of(const Workspace& workspace);

void go_home(Workspace& workspace);
void look_through(Workspace& workspace, Id camera);
void next_camera(Workspace& workspace);

/// Whether the view differs from the scene's camera.
bool view_has_moved(const Workspace& workspace);

/// Calls `change`, which may move the scene's camera. A view that was that camera's goes with it.
void keeping_view_on_camera(Workspace& workspace, const std::function<void()>& change);

/// Makes the view the scene's camera, or complains and returns false.
bool take_view(Workspace& workspace);

std::string_view name_of(DisplayMode mode);
std::string_view name_of(LightMode mode);
std::string_view name_of(std::optional<Sky::Kind> sky);

/// The value that follows in an enumeration of `count`, going round.
template <class Mode>
Mode next_of(Mode mode, std::size_t count) {
    return static_cast<Mode>((static_cast<std::size_t>(mode) + 1) % count);
}

void next_light_mode(Workspace& workspace);
void next_sky(Workspace& workspace);

}  // namespace minirt
