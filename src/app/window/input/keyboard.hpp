#pragma once

#include <SDL_events.h>

#include <map>

#include "app/window/input/commands.hpp"
#include "app/window/platform/clock.hpp"

namespace minirt {

/// Turns keys into commands. A held key acts by the clock, so nothing queues up behind a slow frame.
class Keyboard {
  public:
    /// While the user is `typing` in a field, only the keys that answer a dialog, save or quit are commands.
    void press(const SDL_KeyboardEvent& event, Workspace& workspace, bool typing);
    void release(const SDL_KeyboardEvent& event, Workspace& workspace);

    /// Lets the held keys act for the time that has passed.
    void advance(Workspace& workspace);

    bool is_held() const { return !held_.empty(); }
    bool is_editing() const;

    /// Those that are down, as in `Key`.
    unsigned modifiers() const;

  private:
    struct Held {
        const Command* command;
        double sign;
        Time acted_until;
    };

    void catch_up(Held& held, Workspace& workspace) const;
    void glide(const Command& command, Workspace& workspace, Seconds time) const;

    std::map<SDL_Scancode, Held> held_;
    int modifiers_ = 0;  ///< As of the last event handled. SDL's own state is that of the last one queued.
};

}  // namespace minirt
