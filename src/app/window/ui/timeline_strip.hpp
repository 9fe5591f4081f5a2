#pragma once

#include "app/window/ui/key_lanes.hpp"
#include "app/window/ui/number_box.hpp"

namespace minirt {

/// The timeline, under the picture: a row of buttons, and the lanes of keys.
class TimelineStrip {
  public:
    /// In pixels. Zero while it is hidden.
    static int height(const Workspace& workspace);

    void draw(Workspace& workspace);

  private:
    void draw_time_controls(Workspace& workspace);

    KeyLanes lanes_;
    NumberBox time_box_;
};

}  // namespace minirt
