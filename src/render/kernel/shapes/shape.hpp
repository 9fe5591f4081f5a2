#ifndef MINIRT_RENDER_KERNEL_SHAPES_SHAPE_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_SHAPE_HPP

// Each file here has a plain record for one shape, in render space, and these functions of it:
//
//   intersect(shape, ray)           the distance to the first surface past `ray.t_min`; see `no_hit`
//   occludes(shape, ray)            whether a shadow ray hits it; only where that is quicker than `intersect`
//   signed_distance(shape, point)   how far a point is from the surface, or less; negative inside a solid
//   march_interval(shape, ray)      the part of a ray that is worth sphere tracing
//   may_intersect(shape, cone)      false if no ray in the cone hits it; only where its box fits it badly
//   normal_at(shape, point)         outwards, at any length
//   uv_at(shape, point, normal)     where a point lies on its pattern; both are in the shape's own coordinates

#include "render/kernel/core/interaction.hpp"
#include "render/kernel/core/interval.hpp"
#include "render/kernel/core/uv.hpp"

KERNEL_NAMESPACE_BEGIN

/// A shape's own axes and position.
struct Frame {
    mat3 axes;
    vec3 centre;
    vec3 rotated_centre;  ///< `centre * axes`, worked out in double precision.
};

KERNEL Vec3 to_local(Frame frame, Vec3 point) { return point * frame.axes - Vec3(frame.rotated_centre); }

/// The space between two parallel planes, as heights above the origin.
struct Slab {
    float low;
    float high;
    float middle;
};

/// A ray that runs along the planes is taken to lean outwards, so that one that lies in either misses.
KERNEL Interval slab_interval(Slab slab, Float origin, Float direction) {
    const Float inverse = 1.0F / (direction + copy_sign(1e-20F, origin - slab.middle));
    const Float a = (slab.low - origin) * inverse;
    const Float b = (slab.high - origin) * inverse;
    return make_interval(min(a, b), max(a, b));
}

KERNEL Float signed_distance(Slab slab, Float height) { return max(slab.low - height, height - slab.high); }
KERNEL Float side_of(Slab slab, Float height) { return copy_sign(1.0F, height - slab.middle); }

KERNEL_NAMESPACE_END

#endif
