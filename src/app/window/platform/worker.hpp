#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <stop_token>
#include <thread>

#include "app/window/platform/clock.hpp"

namespace minirt {

/// From now on, the end of a job sends an SDL event. No other thread may call SDL until it has been initialised.
void start_waking_event_loop();

/// A thread that does slow jobs in order, so that the main thread never waits. Every member is for the main thread.
class Worker {
  public:
    /// What is left to do on the main thread once a job has ended.
    using Sequel = std::function<void()>;
    using Job = std::function<Sequel(const std::stop_token&)>;

    Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() { cancel(); }

    /// The job's end wakes the event loop.
    void post(Job job);

    /// Asks the jobs posted so far to stop, and drops their sequels.
    void cancel();

    /// Runs the sequels of the jobs that have ended, and throws what they threw. False if none has ended.
    bool deliver();

    /// Waits for every job, and delivers.
    void finish();

    /// The same, but false if a job is still running at `deadline`.
    bool finish_by(Time deadline);

    /// Cancels, and waits for the thread to be idle. False if a job is still running at `deadline`.
    bool stop_by(Time deadline);

    /// Whether a job is yet to be delivered.
    bool busy() const { return !posted_.empty(); }

  private:
    struct Posted {
        std::future<Sequel> sequel;
        std::stop_source stop;
    };

    bool is_idle_by(Time deadline) const;
    void work(const std::stop_token& closing);

    std::deque<Posted> posted_;
    std::mutex mutex_;
    std::condition_variable_any arrival_;
    std::deque<std::packaged_task<Sequel()>> queue_;  ///< Under `mutex_`.
    std::jthread thread_;
};

}  // namespace minirt
