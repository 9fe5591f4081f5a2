#pragma once

#include <functional>

namespace minirt {

/// While this lives, the ways in which the program can be ended from outside leave it time to keep the user's work.
class TerminationGuard {
  public:
    /// `last_act` runs if a library calls `exit`, as Xlib does when the display goes away.
    explicit TerminationGuard(std::function<void()> last_act);
    TerminationGuard(const TerminationGuard&) = delete;
    TerminationGuard& operator=(const TerminationGuard&) = delete;
    ~TerminationGuard();

    /// Whether SIGTERM, SIGINT or SIGHUP has come.
    static bool requested();
};

}  // namespace minirt
