#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "minirt/scene/track.hpp"

// The evaluation of keys. Times are in seconds. The const members may run on any thread.

namespace minirt {

/// One element over time.
class ElementAnimation {
  public:
    /// `line` is the element as its own line has it. The keys may be in any order of time; values that do not suit
    /// the element are left out. A key at time 0 overrides the line.
    ElementAnimation(Element line, std::span<const Keyframe> keys);

    const Element& line() const { return line_; }

    /// One for each field that has keys.
    std::span<const Track> tracks() const { return tracks_; }

    /// The time of the last key.
    double duration() const { return duration_; }

    /// While its axis turns near the vertical, its `spin` or `roll` is adjusted too, so that it does not flip. What it
    /// inherits from a named material is as `line` has it.
    Element at(double time) const;

    /// Whether it stays the same between two times.
    bool is_still(double from, double to) const;

  private:
    const Track* track_named(std::string_view name) const;
    void add_track(const KeyableField& keyable, std::vector<Track::Point> keyed);
    std::optional<dvec3> point_value(const KeyedValue& value, double time) const;
    void keep_from_flipping(Element& element, const Track::Turn& turn) const;

    Element line_;
    std::vector<Track> tracks_;  ///< In the order of `keyable_fields`.
    double duration_ = 0;
};

/// All of a scene's keyed elements. It keeps no reference to the scene.
class Animation {
  public:
    Animation() = default;

    /// Takes time in proportion to the keys and the named elements. Keys that name no one element are left out.
    explicit Animation(const Scene& scene);

    const std::map<Id, ElementAnimation>& elements() const { return elements_; }

    /// Null for an element with no keys.
    const ElementAnimation* find(Id id) const;

    /// These follow an edit to one element or its keys.
    void set(Id id, ElementAnimation animation) { elements_.insert_or_assign(id, std::move(animation)); }
    void erase(Id id) { elements_.erase(id); }

    /// The time of the last key. It looks at every keyed element.
    double duration() const;

    /// Sets every keyed element of `scene` to what it is at `time`.
    void apply(Scene& scene, double time) const;

    /// The same for a scene that is at time `from`, which may be the later. It sets only what moved, and returns that
    /// for `Renderer::update`.
    std::vector<Id> seek(Scene& scene, double from, double to) const;

  private:
    std::map<Id, ElementAnimation> elements_;
};

}  // namespace minirt
