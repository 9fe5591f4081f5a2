#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "minirt/scene/keys.hpp"

namespace minirt {

/// One field's value over time.
class Track {
  public:
    struct Point {
        double time = 0;
        dvec3 value{};             ///< A single number is in all three parts.
        Ease ease = Ease::smooth;  ///< On the way here.
        dvec3 slope{};             ///< For `Ease::smooth`. A direction's is in radians a second.
    };

    /// How far a direction has turned from one key's to the next's.
    struct Turn {
        dvec3 from;  ///< A unit vector, as are `to` and `pivot`.
        dvec3 to;
        dvec3 pivot;
        double angle = 0;  ///< Of the whole turn, in radians.
        double done = 0;   ///< From 0 to 1.
        double start_time = 0;
        double end_time = 0;
    };

    /// The points may be in any order. Of those at one time the last counts.
    Track(const KeyableField& keyable, std::vector<Point> points);

    const KeyableField& keyable() const { return *keyable_; }

    /// Nothing before the first point.
    std::optional<dvec3> at(double time) const;

    /// For a direction that is on its way between two points. Else nothing.
    std::optional<Turn> turn_at(double time) const;

    /// Whether the value stays the same between two times.
    bool is_still(double from, double to) const;

  private:
    bool is_direction() const { return keyable_->field.type == Field::Type::direction; }
    std::size_t points_until(double time) const;
    bool holds_before(std::size_t index) const;
    dvec3 secant_before(std::size_t index) const;
    dvec3 slope_at(std::size_t index) const;

    const KeyableField* keyable_;
    std::vector<Point> points_;
};

}  // namespace minirt
