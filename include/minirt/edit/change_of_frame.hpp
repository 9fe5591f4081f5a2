#pragma once

#include <optional>

#include "minirt/scene/groups.hpp"

namespace minirt {

/// From the coordinates of a group's members to the scene's. With no group, the identity.
Transform frame_of(const Scene& scene, std::optional<Id> group);

/// The line that draws what `element` draws under `transform`, to twelve digits. Nothing if no line can: a stretched
/// sphere, say, or a group that would be sheared. A stretched cube becomes a box, and a square a rectangle.
std::optional<Element> transformed_exactly(const Element& element, const Transform& transform);

}  // namespace minirt
