#pragma once

#include <string>
#include <string_view>

#include "app/stopwatch.hpp"

namespace minirt {

/// To standard output. Throws `std::runtime_error` if the pipe is closed or the disk full.
void print_result(std::string_view bytes);

/// A bar on standard error. It shows only if that is a terminal, and once the work has proved slow.
class ProgressBar {
  public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { erase(); }

    bool is_possible() const { return is_possible_; }

    /// With the time that is left, or with `last_step` once `done` is 1.
    void show(double done, const std::string& last_step);
    void erase();

  private:
    Stopwatch watch_;
    bool is_possible_;
    bool is_shown_ = false;
};

}  // namespace minirt
