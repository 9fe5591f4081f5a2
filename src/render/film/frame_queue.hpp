#pragma once

#include <deque>
#include <functional>
#include <future>
#include <optional>

#include "minirt/render/picture_file.hpp"

namespace minirt {

/// Writes frames on other threads while the next is drawn. What writing throws comes out of a later call.
class FrameQueue {
  public:
    using Write = std::function<void(int frame, const Picture&)>;

    /// With one writer the frames are written in order.
    FrameQueue(Write write, std::size_t writers) : write_(std::move(write)), writers_(writers) {}

    /// Waits for a free writer. Returns the picture that it had, for its memory, if it had one.
    std::optional<Picture> push(int frame, Picture picture) {
        std::optional<Picture> spare;
        if (writing_.size() == writers_) spare = wait_for_oldest();
        writing_.push_back(std::async(std::launch::async, [this, frame, picture = std::move(picture)]() mutable {
            write_(frame, picture);
            return std::move(picture);
        }));
        return spare;
    }

    void finish() {
        while (!writing_.empty()) wait_for_oldest();
    }

  private:
    Picture wait_for_oldest() {
        std::future<Picture> oldest = std::move(writing_.front());
        writing_.pop_front();
        return oldest.get();
    }

    Write write_;
    std::size_t writers_;
    std::deque<std::future<Picture>> writing_;  ///< Destroying these waits for them.
};

}  // namespace minirt
