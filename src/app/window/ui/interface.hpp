#pragma once

#include "app/window/picture/viewport.hpp"
#include "app/window/ui/dialog_box.hpp"
#include "app/window/ui/fonts.hpp"
#include "app/window/ui/imgui_backend.hpp"
#include "app/window/ui/panel.hpp"
#include "app/window/ui/timeline_strip.hpp"

namespace minirt {

/// Everything that is drawn over and beside the picture.
class Interface {
  public:
    Interface(const Screen& screen, Workspace& workspace, const Viewport& viewport);

    /// A click or a key takes effect before this returns, so that none is lost between two frames.
    void feed(SDL_Event event);

    /// Brings the widgets up to date, and returns when they would next change by themselves.
    Time lay_out();
    void draw() { backend_.draw(); }

    /// Sets the picture's size to the space that the panel and the timeline leave.
    void fit_picture();

    /// Adds glyphs for the text on show that lacks them. True if the interface has to be drawn again.
    bool update_fonts();
    Worker& worker() { return fonts_.worker(); }

    dvec2 pointer() const { return backend_.pointer(); }

    static bool wants_mouse();
    static bool is_typing();

    /// Whether a value is being dragged or typed.
    static bool is_in_use();

    /// Shuts an open menu or colour picker. False if there is none.
    bool close_popup();

  private:
    Time one_frame();

    ImGuiBackend backend_;
    Fonts fonts_;
    Workspace& workspace_;
    const Viewport& viewport_;
    Panel panel_;
    TimelineStrip timeline_;
    DialogBox dialog_box_;
};

}  // namespace minirt
