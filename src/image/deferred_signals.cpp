// A signal mask would not do: it covers one thread, and the signal would go to another.
#include "minirt/image/deferred_signals.hpp"

#include <atomic>
#include <csignal>
#include <mutex>

namespace minirt {
namespace {

std::mutex deferral_mutex;
int deferral_count = 0;
std::atomic<int> pending_signal = 0;

std::atomic<bool> is_deferring = false;

void note_signal(int number) {
    pending_signal = number;
    if (!is_deferring) std::raise(number);  // It arrived just as the handler was being removed.
}

void replace_handlers(void (*from)(int), void (*to)(int)) {
    for (const int number : {SIGTERM, SIGINT, SIGHUP, SIGQUIT}) {
        struct sigaction current {};
        ::sigaction(number, nullptr, &current);
        if (current.sa_handler == from) std::signal(number, to);
    }
}

}  // namespace

DeferredSignals::DeferredSignals() {
    const std::scoped_lock lock(deferral_mutex);
    if (deferral_count++ > 0) return;
    is_deferring = true;
    replace_handlers(SIG_DFL, note_signal);
}

bool DeferredSignals::is_pending() { return pending_signal != 0; }

DeferredSignals::~DeferredSignals() {
    const std::scoped_lock lock(deferral_mutex);
    if (--deferral_count > 0) return;
    replace_handlers(note_signal, SIG_DFL);
    is_deferring = false;
    if (const int number = pending_signal.exchange(0); number != 0) std::raise(number);
}

}  // namespace minirt
