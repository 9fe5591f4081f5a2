#pragma once

#include "app/window/input/keyboard.hpp"
#include "app/window/input/mouse.hpp"
#include "app/window/picture/viewport.hpp"
#include "app/window/platform/screen.hpp"
#include "app/window/ui/interface.hpp"

namespace minirt {

/// The main thread: events become commands, commands change the workspace, and the picture follows.
/// Tracing, loading and photos happen elsewhere, so it never waits for anything but the next event.
class EventLoop {
  public:
    EventLoop(Workspace& workspace, Screen& screen);

    /// Until the user quits, the first scene fails to load, or the program is told to end.
    void run();

    /// Cancels all drawing, loading and building. False if some of it does not stop within a few frames.
    bool stop_workers();

    const FrameStats& stats() const { return viewport_.stats(); }

  private:
    void wait_for_events(Time until);
    void handle(const SDL_Event& event);
    void handle_key(const SDL_Event& event);
    void handle_mouse(const SDL_Event& event);
    bool is_done() const;
    void collect_results();
    void close_undo_step();
    bool play_on();
    Time update_picture();
    Time update_screen();

    Workspace& workspace_;
    Screen& screen_;
    Keyboard keyboard_;
    Mouse mouse_;
    Viewport viewport_;
    Interface interface_;
    std::vector<std::filesystem::path> dropped_;  ///< The files of one drop, which come an event each.
    Time interface_due_;                          ///< When what is on the screen stops being true, the picture aside.
    Time last_presented_;
};

}  // namespace minirt
