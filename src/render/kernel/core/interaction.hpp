#ifndef MINIRT_RENDER_KERNEL_CORE_INTERACTION_HPP
#define MINIRT_RENDER_KERNEL_CORE_INTERACTION_HPP

// Rounding errors grow with the length of a ray's path, so these tolerances are fractions of that.

#include "render/kernel/core/ray.hpp"

KERNEL_NAMESPACE_BEGIN

/// How far triangles and rectangles reach past their edges, so that neighbours leave no crack.
const float edge_epsilon = 4e-7F;

/// The error of a hit that was found by a formula. Two hits this close are a tie.
const float hit_epsilon = 1e-6F;

/// How far from a surface a new ray starts.
const float offset_epsilon = 2.0F * hit_epsilon;

/// What shading needs to know of the place where a ray hit.
struct SurfaceInteraction {
    Vec3 point;
    Vec3 normal;             ///< The geometric one: a unit vector that points outwards.
    Vec3 shading_normal;     ///< After smoothing and bump mapping, on the same side.
    Vec3 terminator_offset;  ///< From `point` on a facet to the curved surface that the facets stand for.
    Vec3 colour;
    Float alpha;
    Float error_bound;  ///< How far `point` may be from the surface, beyond `offset_epsilon`.
};

/// On a surface with no smoothing or pattern.
KERNEL SurfaceInteraction make_interaction(Vec3 point, Vec3 normal, Vec3 colour) {
    const SurfaceInteraction interaction = {point, normal, normal, Vec3(0.0F), colour, 1.0F, 0.0F};
    return interaction;
}

/// How far from the surface at `ray.t_max` a new ray must start, so as not to hit it again.
/// Pharr and others, Physically Based Rendering, "Managing rounding error".
KERNEL Float offset_distance(Ray ray) { return offset_epsilon * path_length_at_hit(ray); }

/// The origin of shadow rays and reflected rays from the hit at `ray.t_max`. `normal` faces the ray.
KERNEL Vec3 offset_origin(Ray ray, Vec3 normal, Float offset) {
    // In a corner, a hit may be rounded to behind the other wall. Going back along the ray clears that too.
    return point_at(ray, ray.t_max * (1.0F - offset_epsilon)) + normal * offset;
}

/// No hit that is farther than this ties with one at `t`. It leaves room for the rounding of a transform.
KERNEL Float past_ties(Float t, Float path_length) { return t + 3.0F * hit_epsilon * (path_length + t); }

/// Whether a hit is solid, as 0 or 1, so that it is as often as its alpha says. It draws from where the hit is.
KERNEL Float random_alpha(SurfaceInteraction hit) {
    const Int noise = hash(as_int(hit.point.x) + hash(as_int(hit.point.y) + hash(as_int(hit.point.z))));
    return select(hit.alpha > to_unit_float(noise), 1.0F, 0.0F);
}

KERNEL_NAMESPACE_END

#endif
