#pragma once

#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "minirt/scene/animation.hpp"

namespace minirt {

/// Keeps an edited scene at one time of its animation. The scene holds each keyed element as it is then, and this holds
/// that element's line. Every function must be given the same scene. Those that return ids have changed those elements.
class Playhead {
  public:
    /// Starts at time 0, with a scene that is as its lines have it.
    std::vector<Id> start(Scene& scene);

    double time() const { return time_; }
    const Animation& animation() const { return animation_; }

    /// As `Animation::duration`, but kept between edits, since playing asks at every frame.
    double duration() const;

    std::vector<Id> seek(Scene& scene, double time);

    /// The element as its line has it.
    std::optional<Element> line_of(const Scene& scene, Id id) const;

    /// Replaces a line, which may be a key's. The animation follows at the next `settle`.
    void set_line(Scene& scene, Id id, const std::optional<Element>& line);

    /// Evaluates again only the elements whose lines or keys have been set.
    std::vector<Id> settle(Scene& scene);

    /// Puts every keyed element's line in the scene. `Animation::apply` undoes that.
    void show_lines(Scene& scene) const;

  private:
    std::set<Id> take_unsettled(Scene& scene);

    double time_ = 0;
    Animation animation_;
    mutable std::optional<double> duration_;
    std::unordered_map<std::string, Id> targets_;  ///< The keyed elements, by name.
    std::set<Id> set_lines_;                       ///< Since `settle`. The scene holds their lines.
    std::set<std::string> set_keys_;               ///< The names in the keys that have been set since `settle`.
};

}  // namespace minirt
