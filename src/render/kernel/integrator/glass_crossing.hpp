#pragma once

// What every integrator needs to take a ray through a glass surface.

#include "render/kernel/accel/medium.hpp"
#include "render/kernel/integrator/hit_surfaces.hpp"

KERNEL_NAMESPACE_BEGIN

/// For a world in which glass overlaps. `normal` faces the ray, and `offset` clears the surface.
KERNEL OtherMedia find_other_media(TraversalContext& traversal, MediumFinder& finder, const Ray& ray,
                                   const Vec3& normal, Float offset, Mask mask, Int object) {
    return {finder.at(traversal, offset_origin(ray, normal, offset), mask, object),
            finder.at(traversal, point_at(ray, ray.t_max) - normal * offset, mask, object)};
}

/// For the hits at i, on glass that is `own`. `normal` is the geometric one that faces the rays, which are in `medium`.
KERNEL GlassCrossing cross_glass(const HitSurfaces& surfaces, int i, const Vec3& normal, Int medium, const Medium& own,
                                 const OtherMedia& others) {
    return cross_glass(surfaces.is_thin[i], surfaces.is_mesh[i], dot(surfaces.normal[i], normal) > 0.0F, medium, own,
                       others);
}

KERNEL_NAMESPACE_END
