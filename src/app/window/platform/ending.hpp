#pragma once

#include <functional>

namespace minirt {

/// While this lives, the ways in which the program can be ended from outside leave it time to keep the user's work.
class Ending {
  public:
    /// `last_act` runs if a library calls `exit`, as Xlib does when the display goes away.
    explicit Ending(std::function<void()> last_act);
    Ending(const Ending&) = delete;
    Ending& operator=(const Ending&) = delete;
    ~Ending();

    /// Whether SIGTERM, SIGINT or SIGHUP has come.
    static bool requested();
};

}  // namespace minirt
