#pragma once

namespace minirt {

/// While any of these exists, SIGTERM, SIGINT, SIGHUP and SIGQUIT do not end the process; it ends when the last is
/// destroyed. Signals that the program handles or ignores are left alone.
class DeferredSignals {
  public:
    DeferredSignals();
    DeferredSignals(const DeferredSignals&) = delete;
    DeferredSignals& operator=(const DeferredSignals&) = delete;
    ~DeferredSignals();

    /// Whether one of them has come, so that long work should stop.
    static bool is_pending();
};

}  // namespace minirt
