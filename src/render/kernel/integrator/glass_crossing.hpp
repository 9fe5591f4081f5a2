#pragma once

// What every integrator needs to take a ray through a glass surface.

#include "render/kernel/accel/medium.hpp"
#include "render/kernel/integrator/hit_surfaces.hpp"

KERNEL_NAMESPACE_BEGIN

/// The glass on each side of a surface, other than the object's own.
struct OtherMedia {
    Medium near;
    Medium far;

    /// For a world in which every glass surface has air on one side.
    KERNEL static OtherMedia air() { return {Medium::air(), Medium::air()}; }

    /// For any world. `normal` faces the ray, and `offset` clears the surface.
    KERNEL static OtherMedia find(TraversalContext& traversal, MediumFinder& finder, const Ray& ray, const Vec3& normal,
                                  Float offset, Mask mask, Int object) {
        return {finder.at(traversal, offset_origin(ray, normal, offset), mask, object),
                finder.at(traversal, point_at(ray, ray.t_max) - normal * offset, mask, object)};
    }
};

struct GlassCrossing {
    Float eta;
    Int far_medium;
    Mask is_false_hit;  ///< The same glass is on both sides, so there is no surface here.
};

/// For the hits at i, on glass that is `own`. `normal` is the geometric one that faces the rays, which are in `medium`.
KERNEL GlassCrossing cross_glass(const HitSurfaces& surfaces, int i, const Vec3& normal, Int medium, const Medium& own,
                                 const OtherMedia& others) {
    const Mask is_thin = surfaces.is_thin[i];
    const Mask is_mesh = surfaces.is_mesh[i];
    // A mesh's faces may be wound either way, so the ray remembers whether it is inside.
    const Mask enters = (is_mesh && medium != own.priority) || (!is_mesh && dot(surfaces.normal[i], normal) > 0.0F);
    const Medium near = others.near.overlapped_by(!enters && !is_thin, own);
    const Medium far = others.far.overlapped_by(enters && !is_thin, own);
    return {near.ior / select(is_thin, own.ior, far.ior), select(is_thin, medium, far.priority),
            !is_thin && is_same_glass(near, far)};
}

/// The ray that goes on through the hit of `ray`. It starts in front of the surface, and `t_min` takes it to the offset
/// point behind.
KERNEL Ray transmitted_ray(const Ray& ray, const Vec3& inwards, Float offset, const Vec3& direction) {
    constexpr float least_cosine_squared = 1e-4F;
    const Vec3 behind = point_at(ray, ray.t_max) + inwards * offset;
    const Float t_min = 2.0F * offset * rough_inverse_sqrt(max(square(dot(direction, inwards)), least_cosine_squared));
    return {behind - direction * t_min, direction, t_min, infinity, path_length_at_hit(ray), false};
}

KERNEL_NAMESPACE_END
