#include "app/window/platform/termination.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>

namespace minirt {
namespace {

std::atomic<bool> end_requested = false;
std::function<void()> at_exit_act;

}  // namespace

TerminationGuard::TerminationGuard(std::function<void()> last_act) {
    at_exit_act = std::move(last_act);
    std::atexit([] {
        if (!at_exit_act) return;
        at_exit_act();
        std::_Exit(EXIT_FAILURE);  // Other threads are still drawing, with the statics that would be destroyed next.
    });
    for (const int number : {SIGTERM, SIGINT, SIGHUP}) {
        const auto before = std::signal(number, [](int) { end_requested = true; });
        if (number == SIGHUP && before == SIG_IGN) std::signal(number, SIG_IGN);  // Started by nohup.
    }
}

TerminationGuard::~TerminationGuard() { at_exit_act = nullptr; }

bool TerminationGuard::requested() { return end_requested; }

}  // namespace minirt
