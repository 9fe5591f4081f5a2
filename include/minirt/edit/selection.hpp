#pragma once

#include <optional>
#include <string>

#include "minirt/edit/projection.hpp"
#include "minirt/scene/element.hpp"

namespace minirt {

/// The element of this kind after `from`, or before it, going round. The first or last when `from` is of another kind.
std::optional<Id> neighbour_of(const Scene& scene, Id::Kind kind, std::optional<Id> from, bool backwards = false);

/// The object whose place is nearest the middle of the picture. A plane only if nothing else is in front of the eye.
std::optional<Id> object_nearest_middle(const Scene& scene, const Projection& projection);

/// What to call an element: its own name, its model's file, or else its kind and number, as in "sphere 3".
std::string label_of(const Scene& scene, Id id);

/// A floor or wall is in view almost everywhere, so it is seldom what the user means.
bool is_plane(const Element& element);

}  // namespace minirt
