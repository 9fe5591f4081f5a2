#pragma once

#include <optional>

#include "minirt/scene/description.hpp"

// Each function gives an element as an edit would leave it: with the fields that the edit touches rounded, and the
// others as they were. An element that has nothing of the kind comes back unchanged.

namespace minirt {

/// Nothing for what has no place, such as a sun or the sky.
std::optional<dvec3> place_of(const Element& element);

/// Where the editor holds an element: its place or, for a mesh in map coordinates, the middle of its model.
std::optional<dvec3> pivot_of(const Element& element, const Scene& scene);

/// Sets one field, rounded. The coordinates of a point that do not change keep all their digits.
Element with_value(Element element, const Field& field, const Value& value);

Element moved(Element element, const dvec3& offset);

/// Moves by `taps` times `step`. A sun, which is infinitely far away, moves that way across the sky.
Element nudged(Element element, const dvec3& taps, double step);

/// Turns about the element's place, by the right-hand rule. An object gains a `spin` only if that would show.
Element turned(Element element, const dvec3& axis, double degrees);

/// False for a terrain, which only spins.
bool can_tip(const Element& element);

/// The size along its own x, y or z, such as a box's width or a group's scale. With no axis, its first size.
/// Zero where `resized` would do nothing, as along one axis of a sphere.
double size_along(const Element& element, std::optional<int> axis);

/// Multiplies that size or, with no axis, every size.
Element resized(Element element, double factor, std::optional<int> axis);

/// Larger or smaller by `taps` steps: in diameter for a cylinder or cone, in every size for other shapes.
Element grown(Element element, double taps, double step);

/// The same for the height alone, or a torus's thickness.
Element lengthened(const Element& element, double taps, double step);

/// With every field rounded: for an element that is made afresh, such as a camera from the view.
Element rounded(Element element);

}  // namespace minirt
