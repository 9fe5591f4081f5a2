#pragma once

#include <cstdint>

#include "app/window/workspace.hpp"

namespace minirt {

/// What the mouse does in the picture. It goes by positions alone, since relative mode fails in virtual machines.
class Mouse {
  public:
    void press(int button, bool with_alt, const dvec2& pixel, Workspace& workspace);
    void move(const dvec2& pixel, Workspace& workspace);
    void release(int button, Workspace& workspace);

    bool is_pressed() const { return button_ != 0; }

  private:
    /// `holding` is a press that has not yet moved far enough to be a drag.
    enum class Doing : std::uint8_t { nothing, looking, orbiting, holding, dragging };

    Doing doing_ = Doing::nothing;
    int button_ = 0;
    dvec2 pixel_{};
    dvec3 pivot_{};
};

}  // namespace minirt
