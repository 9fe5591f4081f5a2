#pragma once

#include <cstdint>

#include "app/window/platform/unbounded_drag.hpp"
#include "app/window/workspace.hpp"

namespace minirt {

/// Where the pointer is, in real pixels, and which of the bits of `Key::modifiers` are down.
struct Pointer {
    dvec2 pixel{};
    unsigned modifiers = 0;

    bool with(unsigned modifier) const { return (modifiers & modifier) != 0; }
};

/// What the mouse does in the picture.
class Mouse {
  public:
    void press(const SDL_MouseButtonEvent& event, const Pointer& pointer, Workspace& workspace);

    /// `density` is the number of real pixels to one of the event's units.
    void move(const SDL_MouseMotionEvent& event, const Pointer& pointer, double density, Workspace& workspace);
    void release(int button, Workspace& workspace);
    static void scroll(double notches, const Pointer& pointer, Workspace& workspace);

    bool is_pressed() const { return button_ != 0; }

  private:
    /// `holding` is a press that has not yet moved far enough to be a drag.
    enum class Doing : std::uint8_t { nothing, looking, orbiting, panning, holding, dragging, selecting };

    void move_view(const dvec2& pixels, Workspace& workspace) const;
    void let_go(Workspace& workspace);

    Doing doing_ = Doing::nothing;
    int button_ = 0;
    Pointer pressed_;
    bool is_double_click_ = false;
    std::optional<UnboundedDrag> view_drag_;  ///< While looking, orbiting or panning.
    dvec3 pivot_{};                           ///< What is orbited, or keeps pace with the pointer in a pan.
};

}  // namespace minirt
