#include "app/window/platform/ending.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>

namespace minirt {
namespace {

std::atomic<bool> end_requested = false;
std::function<void()> at_exit_act;

}  // namespace

Ending::Ending(std::function<void()> last_act) {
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

Ending::~Ending() { at_exit_act = nullptr; }

bool Ending::requested() { return end_requested; }

}  // namespace minirt
