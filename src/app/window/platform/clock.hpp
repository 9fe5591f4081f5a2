#pragma once

#include <chrono>

namespace minirt {

using Seconds = std::chrono::duration<double>;
using Time = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

inline Time now() { return std::chrono::steady_clock::now(); }

inline constexpr Time never = Time::max();

/// A little over 60 frames a second, in the whole milliseconds by which SDL waits.
inline constexpr Seconds frame_period{0.016};

}  // namespace minirt
