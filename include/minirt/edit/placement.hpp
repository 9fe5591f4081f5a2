#pragma once

#include <glm/ext/quaternion_double.hpp>

#include "minirt/scene/element.hpp"

namespace minirt {

/// The spot that the user is looking at.
struct Site {
    Camera camera;
    dvec3 point;
    dvec3 normal{};  ///< Of the surface there. Zero in mid-air.
};

/// A description's blank element made ready to add. A shape gets a size that suits its distance and rests against the
/// surface, with its width across the view; a plane is a floor; a light shines on the site from above; a camera takes
/// the view.
Element placed(const Element& blank, const Site& site, const Scene& scene);

/// The turn that puts the next of a thing's six sides down, facing the same way. Six of them bring it back.
glm::dquat turn_to_next_side(const glm::dmat3& orientation);

}  // namespace minirt
