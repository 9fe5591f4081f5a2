#include "app/window/ui/time_axis.hpp"

#include <algorithm>
#include <cmath>

namespace minirt {

void TimeAxis::place(float left, float width) {
    left_ = left;
    width_ = std::max(width, 1.0F);
}

float TimeAxis::x_of(double time) const {
    return left_ + static_cast<float>(std::round(std::clamp((time - start_) / span_, -1.0, 2.0) * width_));
}

double TimeAxis::time_at(float x) const { return start_ + span_ * (x - left_) / width_; }

void TimeAxis::fit(double duration, bool has_moved, double time) {
    if (!is_zoomed_) {
        start_ = 0;
        span_ = least_span * std::max(1.0, std::ceil(1.2 * std::max(duration, time) / least_span));
    } else if (has_moved && (time < start_ || time > end())) {
        start_ = std::max(time - span_ / 10, 0.0);
    }
}

void TimeAxis::zoom(float x, float steps) {
    const double held = time_at(x);
    // Far from time 0, doubles could not tell the ticks of a short span apart.
    const double span = std::clamp(span_ * std::pow(0.8, steps), std::max(0.2, 1e-6 * held), 1e16);
    start_ = std::max(held - (held - start_) * span / span_, 0.0);
    span_ = span;
    is_zoomed_ = true;
}

double TimeAxis::tick_for(float pixels) const {
    const double least = span_ * pixels / width_;
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least) return factor * power;
    }
    return 10 * power;
}

}  // namespace minirt
