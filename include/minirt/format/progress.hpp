#pragma once

#include <functional>
#include <stdexcept>
#include <stop_token>
#include <string_view>

namespace minirt {

/// Called now and then while a model is read, by one thread at a time, with its file's name and a fraction from 0 to 1
/// that never falls for that file.
using ProgressCallback = std::function<void(std::string_view file, double fraction)>;

/// Lets another thread follow a long read, and cut it short.
struct ReadControl {
    std::stop_token stop;  ///< A read that is cut short fails.
    ProgressCallback progress;

    void require_not_stopped() const {
        if (stop.stop_requested()) throw std::runtime_error("the load was cancelled");
    }
};

}  // namespace minirt
