#include "minirt/scene/track.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

namespace minirt {
namespace {

/// The shorter arc between two directions. Opposite ones are joined by a level turn, where there is one.
Track::Turn arc_between(const dvec3& from, const dvec3& to) {
    Track::Turn turn{normalize(from), normalize(to)};
    const dvec3 across = cross(turn.from, turn.to);
    turn.angle = std::atan2(length(across), dot(turn.from, turn.to));
    turn.pivot = length(across) > 1e-9 ? normalize(across) : axes_of(turn.from).up;
    return turn;
}

/// From `from` to `to`, with the slopes of the two points if the ease is smooth: a cubic Hermite spline.
dvec3 eased(const dvec3& from, const dvec3& to, const Track::Point& start, const Track::Point& end, double time) {
    const double span = end.time - start.time;
    const double u = (time - start.time) / span;
    dvec3 value = from + (to - from) * (end.ease == Ease::linear ? u : u * u * (3 - 2 * u));
    if (end.ease == Ease::smooth) value += span * u * (1 - u) * ((1 - u) * start.slope - u * end.slope);
    return clamp(value, min(from, to), max(from, to));  // Against rounding.
}

}  // namespace

Track::Track(const KeyableField& keyable, std::vector<Point> points) : keyable_(&keyable) {
    std::ranges::stable_sort(points, {}, &Point::time);
    for (const Point& point : points) {
        if (!points_.empty() && points_.back().time == point.time) points_.pop_back();
        points_.push_back(point);
    }
    for (std::size_t i = 1; i < points_.size() && keyable.field.zero_is_unset; ++i) {
        if (points_[i - 1].value.x == 0 || points_[i].value.x == 0) points_[i].ease = Ease::step;
    }
    for (std::size_t i = 1; i + 1 < points_.size(); ++i) points_[i].slope = slope_at(i);
}

/// How many points lie at or before `time`.
std::size_t Track::points_until(double time) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(points_, time, {}, &Point::time) - points_.begin());
}

/// Whether the value is constant from the point before this one until just before it.
bool Track::holds_before(std::size_t index) const {
    return index == 0 || index == points_.size() || points_[index].ease == Ease::step ||
           points_[index].value == points_[index - 1].value;
}

/// The mean slope on the way to a point.
dvec3 Track::secant_before(std::size_t index) const {
    if (holds_before(index)) return dvec3(0);
    const Point& start = points_[index - 1];
    const Point& end = points_[index];
    const dvec3 change = is_direction() ? dvec3(arc_between(start.value, end.value).angle) : end.value - start.value;
    constexpr double steepest = 1e100;  // Keys may be as close in time as doubles can be.
    return clamp(change / (end.time - start.time), -steepest, steepest);
}

/// A weighted harmonic mean of the two secants, or zero where the value turns back, which keeps each piece monotonic.
/// Fritsch and Butland, "A method for constructing local monotone piecewise cubic interpolants", 1984.
dvec3 Track::slope_at(std::size_t index) const {
    const Point& previous = points_[index - 1];
    const Point& point = points_[index];
    const Point& next = points_[index + 1];
    const dvec3 before = secant_before(index);
    const dvec3 after = secant_before(index + 1);
    const double weight = (1 + (next.time - point.time) / (next.time - previous.time)) / 3;
    dvec3 slope(0);
    for (int i = 0; i < 3; ++i) {
        if (before[i] * after[i] > 0) slope[i] = 1 / (weight / before[i] + (1 - weight) / after[i]);
    }
    if (!is_direction()) return slope;
    // A direction slows for a corner, and stops for one of a right angle or more.
    const double straightness =
        dot(arc_between(previous.value, point.value).pivot, arc_between(point.value, next.value).pivot);
    return slope * std::max(straightness, 0.0);
}

std::optional<Track::Turn> Track::turn_at(double time) const {
    const std::size_t next = points_until(time);
    if (!is_direction() || holds_before(next) || points_[next - 1].time == time) return std::nullopt;
    const Point& start = points_[next - 1];
    const Point& end = points_[next];
    Turn turn = arc_between(start.value, end.value);
    if (turn.angle == 0) return std::nullopt;
    turn.done = eased(dvec3(0), dvec3(turn.angle), start, end, time).x / turn.angle;
    turn.start_time = start.time;
    turn.end_time = end.time;
    return turn;
}

std::optional<dvec3> Track::at(double time) const {
    const std::size_t next = points_until(time);
    if (next == 0) return std::nullopt;
    const Point& start = points_[next - 1];
    if (holds_before(next)) return start.value;
    if (!is_direction()) return eased(start.value, points_[next].value, start, points_[next], time);
    const std::optional<Turn> turn = turn_at(time);
    return turn ? angleAxis(turn->angle * turn->done, turn->pivot) * turn->from : start.value;
}

bool Track::is_still(double from, double to) const {
    if (from == to) return true;
    const std::size_t last = points_until(std::max(from, to));
    for (std::size_t index = points_until(std::min(from, to)); index < last; ++index) {
        if (index == 0 || points_[index].value != points_[index - 1].value) return false;
    }
    return holds_before(last);
}

}  // namespace minirt
