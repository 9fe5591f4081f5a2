#pragma once

#include <span>
#include <vector>

#include "minirt/edit/editor.hpp"

namespace minirt {

/// Some elements as they were when an edit began, to be moved, turned and resized as one. Points and directions are
/// the scene's, whatever groups the elements are in. A group's members are neither read nor changed, only its pose.
///
/// Each edit starts from the same state, and returns every element as it would be afterwards, in the same order.
class Arrangement {
  public:
    /// None of `ids` is inside another. The editor must outlive this.
    Arrangement(const Editor& editor, std::span<const Id> ids);

    const Editor& editor() const { return *editor_; }
    const std::vector<Id>& ids() const { return ids_; }

    /// What turns and resizes go about: the mean of the elements' own pivots, which those edits leave where it is.
    /// Nothing if none has a place.
    const std::optional<dvec3>& pivot() const { return pivot_; }

    /// The directions of a single element's own x, y and z. For several, the scene's.
    glm::dmat3 axes() const;

    /// The box around them all, measured along the unit columns of `axes`. Lights and planes have none.
    std::optional<Bounds> bounds(const glm::dmat3& axes = glm::dmat3(1)) const;

    /// The first size that `resized` would change. Zero if it would change nothing.
    double leading_size(std::optional<int> axis) const;

    /// A coordinate that comes within `tolerance` of a round number becomes that number.
    Changes moved(const dvec3& offset, double tolerance = 0) const;
    Changes turned(const dvec3& axis, double degrees) const;

    /// Along one of `axes()`, or else along all of them.
    Changes resized(double factor, std::optional<int> axis) const;

    // As the functions of transform.hpp. Groups, and several things, grow alike in every direction.
    Changes nudged(const dvec3& taps, double step) const;
    Changes grown(double taps, double step) const;
    Changes lengthened(double taps, double step) const;

    /// Turned so that the next of six sides is down, facing the same way, and moved to stand where it stood.
    Changes on_next_side() const;

    /// The result of another edit, raised or lowered until its underside is where it was.
    Changes standing(Changes changes) const;

    bool is_changed_by(const Changes& changes) const;

  private:
    struct Item {
        Element element;
        Transform to_scene;
        Transform from_scene;
        std::optional<dvec3> pivot;
    };

    /// The pivot in the coordinates of the element's line.
    std::optional<dvec3> own_pivot(const Element& element) const;
    std::optional<Bounds> bounds_of_one(const Element& element, const Transform& transform) const;
    std::optional<Bounds> bounds_after(const Changes& changes) const;
    Changes shifted(Changes changes, const dvec3& offset, double tolerance) const;

    /// Applies `change` to each item, and then takes its pivot to where `linear`, about the common pivot, puts it.
    template <class Change>
    Changes about_pivot(const glm::dmat3& linear, Change change) const;

    const Editor* editor_;
    std::vector<Id> ids_;
    std::vector<Item> items_;
    std::optional<dvec3> pivot_;
};

}  // namespace minirt
