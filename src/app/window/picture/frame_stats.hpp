#pragma once

#include <deque>
#include <optional>
#include <string>

#include "app/window/platform/clock.hpp"

namespace minirt {

/// One frame that was drawn because something moved.
struct Motion {
    Time wanted;                ///< When the picture before it fell out of date.
    std::optional<Time> input;  ///< The earliest key or mouse event that it is the first to answer.
    double scale = 1;
};

/// The pace of the last quarter of an hour of motion.
class FrameStats {
  public:
    void record(const Motion& motion, Time presented);

    Time last_presented() const { return last_presented_; }

    /// For the corner of the window: the frame rate of late, and the resolution if it is lowered.
    std::string readout() const;

    /// The line that `--stats` prints.
    std::string json() const;

  private:
    std::size_t frames_ = 0;
    Time last_presented_;
    std::deque<double> frame_ms_;
    std::deque<double> scales_;
    std::deque<double> latency_ms_;
};

}  // namespace minirt
