#pragma once

#include <SDL_events.h>

#include <glm/vec2.hpp>

namespace minirt {

/// Measures a mouse drag that goes on past the edge of the screen. Distances are in the window system's units.
///
/// On X11 the pointer is warped to the middle of the screen when it nears an edge, because SDL's relative mode
/// misreads the absolute pointers of virtual machines. Wayland cannot warp, so there relative mode is used.
class UnboundedDrag {
  public:
    explicit UnboundedDrag(const SDL_MouseButtonEvent& press);
    UnboundedDrag(const UnboundedDrag&) = delete;
    UnboundedDrag& operator=(const UnboundedDrag&) = delete;

    /// If the pointer was warped, puts it back where the drag began.
    ~UnboundedDrag();

    /// How far the user has moved the mouse since the last event.
    glm::ivec2 motion(const SDL_MouseMotionEvent& event);

  private:
    SDL_Window* window_;
    glm::ivec2 start_;
    glm::ivec2 last_;
    bool is_relative_;
    bool has_warped_ = false;
};

}  // namespace minirt
