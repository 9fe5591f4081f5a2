#pragma once

#include <functional>

#include "minirt/edit/arrangement.hpp"

// How things rest on the surfaces around them. Those are found with rays, so cut faces and meshes count as they look.

namespace minirt {

/// Where a ray met an object, or the copy that draws one.
struct SurfacePoint {
    Id id;
    dvec3 point;
    dvec3 normal;  ///< Faces the ray.
};

/// The first surface along a ray, but for the elements in `ignored`, which are in order.
using RayCast = std::function<std::optional<SurfacePoint>(const dvec3& origin, const dvec3& direction,
                                                          std::span<const Id> ignored)>;

struct Contact {
    SurfacePoint surface;
    double gap = 0;  ///< Along the normal, from the surface to the nearest part of the thing. Negative if it is sunk.
};

/// How far the thing reaches from the middle of its box towards a surface with this normal. It must have a box.
double depth_towards(const Arrangement& thing, const dvec3& normal);

/// The surface that End puts it on: the highest beneath it or, if it is not standing, one that it has sunk into.
std::optional<Contact> landing_of(const Arrangement& thing, const RayCast& cast);

/// Whether its underside is on a surface.
bool is_standing(const Arrangement& thing, const RayCast& cast);

/// The surface that it stands on, touches at any side, or is sunk into as seen from `eye`; or else the one beneath it.
std::optional<Contact> contact_of(const Arrangement& thing, const RayCast& cast, const dvec3& eye);

// Each of these moves the thing against a surface.
Changes dropped(const Arrangement& thing, const Contact& contact);
Changes half_sunk(const Arrangement& thing, const Contact& contact);

/// Slid along the surface until its middle is over that of the surface's object. Nothing for a plane.
std::optional<Changes> centred(const Arrangement& thing, const Contact& contact);

}  // namespace minirt
