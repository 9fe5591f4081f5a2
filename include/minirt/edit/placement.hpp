#pragma once

#include "minirt/scene/element.hpp"

namespace minirt {

/// The spot that the user is looking at.
struct Site {
    Camera camera;
    dvec3 point;
    dvec3 normal{};  ///< Of the surface there. Zero in mid-air.
};

/// A description's blank element made ready to add. A shape gets a size that suits its distance and rests against the
/// surface; a plane is a floor; a light shines on the site from above; a camera takes the view.
Element placed(const Element& blank, const Site& site, const Scene& scene);

/// Turned so that the next of its six sides is down, facing the same way, and moved so that it stands where it stood.
/// Six turns bring it back. A plane, a terrain and whatever is not a shape come back unchanged.
Element on_next_side(const Element& element, const Scene& scene);

/// A copy to add beside the original: the fewest steps along the world axis `side` that clear it.
/// A material gets a name of its own.
Element duplicated(Element element, const dvec3& side, double step, const Scene& scene);

}  // namespace minirt
