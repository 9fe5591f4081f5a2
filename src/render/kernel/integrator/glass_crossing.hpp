#pragma once

// What every integrator needs to take a ray through a glass surface.

#include "render/kernel/accel/closest_hit.hpp"
#include "render/kernel/accel/medium.hpp"
#include "render/kernel/integrator/hit_surfaces.hpp"

KERNEL_NAMESPACE_BEGIN

/// For a world in which glass overlaps. `normal` faces the ray, and `offset` clears the surface.
KERNEL_NOINLINE OtherMedia find_other_media(const TraversalContext& traversal, const RayStream& rays, const Hits& hits,
                                            int i, const Vec3& normal, Float offset, Mask mask) {
    const Ray ray = rays[i];
    return MediumSearch(*traversal.render, {traversal, hits, i}, hits.object[i])
        .find(traversal.root, {point_at(ray, ray.t_max), normal, 2.0F * offset}, mask);
}

/// For the hits at i, on glass that is `own`. `normal` is the geometric one that faces the rays, which are in `medium`.
KERNEL GlassCrossing cross_glass(const HitSurfaces& surfaces, int i, const Vec3& normal, Int medium, const Medium& own,
                                 const OtherMedia& others) {
    const Mask hits_front = dot(surfaces.normal[i], normal) > 0.0F;
    return cross_glass(surfaces.is_thin[i], surfaces.is_mesh[i], hits_front, medium,
                       glass_behind(surfaces.is_cut_face[i], hits_front, own, others), others);
}

KERNEL_NAMESPACE_END
