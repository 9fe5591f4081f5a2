#pragma once

#include <cstdint>

#include "app/window/platform/unbounded_drag.hpp"
#include "app/window/workspace.hpp"

namespace minirt {

/// What the mouse does in the picture. `pixel` is the event's position in real pixels, and `density` their number to
/// one of the event's units.
class Mouse {
  public:
    void press(const SDL_MouseButtonEvent& event, bool with_alt, const dvec2& pixel, Workspace& workspace);
    void move(const SDL_MouseMotionEvent& event, const dvec2& pixel, double density, Workspace& workspace);
    void release(int button, Workspace& workspace);

    bool is_pressed() const { return button_ != 0; }

  private:
    /// `holding` is a press that has not yet moved far enough to be a drag.
    enum class Doing : std::uint8_t { nothing, looking, orbiting, holding, dragging };

    Doing doing_ = Doing::nothing;
    int button_ = 0;
    std::optional<UnboundedDrag> view_drag_;  ///< While looking or orbiting.
    dvec3 pivot_{};
};

}  // namespace minirt
