#include "app/window/picture/frame_stats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace minirt {
namespace {

void keep_recent(std::deque<double>& values, double value) {
    values.push_back(value);
    if (values.size() > 60'000) values.pop_front();
}

double percentile(std::deque<double> values, std::size_t percent) {
    std::ranges::sort(values);
    return values.empty() ? 0 : values[values.size() * percent / 100];
}

}  // namespace

void FrameStats::record(const Motion& motion, Time presented) {
    ++frames_;
    keep_recent(frame_ms_, 1000 * (presented - std::max(last_presented_, motion.wanted)).count());
    keep_recent(scales_, motion.scale);
    if (motion.input) keep_recent(latency_ms_, 1000 * (presented - *motion.input).count());
    last_presented_ = presented;
}

std::string FrameStats::readout() const {
    if (frames_ == 0) return {};
    const auto count = std::min<std::ptrdiff_t>(std::ssize(frame_ms_), 30);
    const double mean = std::accumulate(frame_ms_.end() - count, frame_ms_.end(), 0.0) / static_cast<double>(count);
    const std::string rate = fmt::format("{:.0f} fps", std::min(1000 / mean, 1 / frame_period.count()));
    return scales_.back() < 1 ? fmt::format("{}  ·  {:.0f}% resolution", rate, 100 * scales_.back()) : rate;
}

std::string FrameStats::json() const {
    return fmt::format(
        R"({{"frames": {}, "frame_ms": {:.2f}, "frame_ms_p99": {:.2f}, "scale": {:.3f}, "latency_ms": {:.2f}}})",
        frames_, percentile(frame_ms_, 50), percentile(frame_ms_, 99), percentile(scales_, 50),
        percentile(latency_ms_, 50));
}

}  // namespace minirt
