#include "app/window/platform/worker.hpp"

#include <SDL_events.h>

#include <atomic>
#include <utility>

#include "minirt/render/device.hpp"

namespace minirt {
namespace {

std::atomic<bool> wakes_event_loop = false;

/// A cancelled job's result and errors are of no interest, unless the GPU has failed: a frame that hangs it is always
/// cancelled first.
void discard(std::future<Worker::Sequel>& sequel) {
    try {
        sequel.get();
    } catch (const GpuError&) {
        throw;
    } catch (const std::exception&) {
        return;
    }
}

}  // namespace

void start_waking_event_loop() { wakes_event_loop = true; }

Worker::Worker() : thread_([this](const std::stop_token& closing) { work(closing); }) {}

void Worker::post(Job job) {
    const std::stop_source stop;
    std::packaged_task<Sequel()> task([job = std::move(job), token = stop.get_token()] { return job(token); });
    posted_.push_back({task.get_future(), stop});
    const std::scoped_lock lock(mutex_);
    queue_.push_back(std::move(task));
    arrival_.notify_one();
}

void Worker::cancel() {
    for (Posted& posted : posted_) posted.stop.request_stop();
}

bool Worker::deliver() {
    bool any = false;
    while (busy() && posted_.front().sequel.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        Posted ended = std::move(posted_.front());
        posted_.pop_front();
        if (ended.stop.stop_requested()) {
            discard(ended.sequel);
        } else {
            ended.sequel.get()();
        }
        any = true;
    }
    return any;
}

void Worker::finish() {
    if (busy()) posted_.back().sequel.wait();
    deliver();
}

bool Worker::finish_by(Time deadline) {
    is_idle_by(deadline);
    deliver();
    return !busy();
}

bool Worker::stop_by(Time deadline) {
    cancel();
    return is_idle_by(deadline);
}

bool Worker::is_idle_by(Time deadline) const {
    return !busy() || posted_.back().sequel.wait_for(deadline - now()) == std::future_status::ready;
}

void Worker::work(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    while (arrival_.wait(lock, closing, [&] { return !queue_.empty(); })) {
        std::packaged_task<Sequel()> task = std::move(queue_.front());
        queue_.pop_front();
        lock.unlock();
        task();
        SDL_Event wake{.type = SDL_USEREVENT};
        if (wakes_event_loop) SDL_PushEvent(&wake);
        lock.lock();
    }
}

}  // namespace minirt
