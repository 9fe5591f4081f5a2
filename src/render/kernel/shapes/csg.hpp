#ifndef MINIRT_RENDER_KERNEL_SHAPES_CSG_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_CSG_HPP

// Constructive solid geometry, by classifying the neighbourhood of each hit: a surface shows where the finished solid
// is just behind it and not just ahead. Looking at both sides settles faces that coincide, which comparing distances
// along the ray cannot. Requicha and Voelcker, "Boolean operations in solid modeling", 1985.

#include "render/kernel/shapes/bulb.hpp"
#include "render/kernel/shapes/plane.hpp"
#include "render/kernel/shapes/terrain.hpp"

KERNEL_NAMESPACE_BEGIN

/// A point on a surface, and the two that are `offset` behind and ahead of it.
struct Neighbourhood {
    Vec3 point;
    Vec3 normal;  ///< A unit vector.
    Float offset;
};

/// Whether each of the two is inside something.
struct Sides {
    Mask behind;
    Mask ahead;
};

KERNEL Sides make_sides(Mask behind, Mask ahead) {
    const Sides sides = {behind, ahead};
    return sides;
}

KERNEL Sides either(Sides a, Sides b) { return make_sides(a.behind || b.behind, a.ahead || b.ahead); }
KERNEL Sides within(Sides a, Mask mask) { return make_sides(a.behind && mask, a.ahead && mask); }
KERNEL Sides complement(Sides a) { return make_sides(!a.behind, !a.ahead); }
KERNEL Sides without(Sides a, Sides b) { return make_sides(a.behind && !b.behind, a.ahead && !b.ahead); }

/// Of the hit at `ray.t_max`.
KERNEL Neighbourhood neighbourhood_of(SurfaceInteraction hit, Ray ray) {
    const Neighbourhood around = {hit.point, hit.normal, 2.0F * (offset_distance(ray) + hit.error_bound)};
    return around;
}

/// Of a point that is on no surface. Its normal is only a direction that faces are unlikely to run along.
KERNEL Neighbourhood neighbourhood_of(Vec3 point) {
    const Neighbourhood around = {point, Vec3(0.36F, 0.48F, 0.8F), 0.0F};
    return around;
}

KERNEL Vec3 point_behind(Neighbourhood around) { return around.point - around.normal * around.offset; }
KERNEL Vec3 point_ahead(Neighbourhood around) { return around.point + around.normal * around.offset; }

/// Under a linear map, given with its inverse. The offset stays perpendicular to the surface.
KERNEL Neighbourhood mapped_neighbourhood(Neighbourhood around, mat3 map, mat3 inverse_map, float rough_inverse_scale) {
    const Vec3 normal = around.normal * (inverse_map * (1.0F / rough_inverse_scale));
    const Float shrink = inverse_sqrt(length_squared(normal));
    const Neighbourhood mapped = {map * around.point, normal * shrink,
                                  around.offset * shrink * (1.0F / rough_inverse_scale)};
    return mapped;
}

/// From a shape's signed distances at the two points. Where it crosses the surface at an angle, both take the side of
/// the point between them, so that the two faces end at the same edge and leave no crack.
KERNEL Sides sides_from_distances(Float behind, Float ahead, Float offset) {
    const float least_cosine = 0.9F;
    const Mask is_parallel = abs(ahead - behind) > (2.0F * least_cosine) * offset;
    const Float middle = behind + ahead;
    return make_sides(select(is_parallel, behind, middle) < 0.0F, select(is_parallel, ahead, middle) < 0.0F);
}

/// What a group's members make of a neighbourhood.
struct Classification {
    Sides in_part;
    Sides is_removed;  ///< By a cutter or a clip.
};

/// Which sides of a mesh's face are its own, however it is wound, given which are inside it. An open mesh is a sheet.
KERNEL Sides own_sides_of(Sides inside) {
    return make_sides(inside.behind || !inside.ahead, inside.ahead || !inside.behind);
}

/// For a face of one of the group's parts. `own` says which sides belong to the part: behind for a solid, and both for
/// a sheet.
KERNEL Mask keeps_part_face(Classification found, Sides own) {
    return !(own.behind && found.is_removed.behind) && !(own.ahead && found.is_removed.ahead);
}

/// For a face of a cutter or a clip, whose normal points to the side that it removes. It shows only where it has taken
/// something away.
KERNEL Mask keeps_cut_face(Classification found) {
    return found.in_part.behind && found.in_part.ahead && !found.is_removed.behind && found.is_removed.ahead;
}

// These shapes' `signed_distance` is never negative. `solid_distance` is, inside them.

KERNEL Float solid_distance(PlaneData plane, Vec3 point) { return height_above(plane, point); }

KERNEL Float solid_distance(BulbData bulb, Vec3 point) {
    const Float outside_bounds = length(point - Vec3(bulb.frame.centre)) - bulb.radius;
    return max(signed_distance(bulb, point) - bulb.tolerance.relative * length(point) - 0.25F * bulb.tolerance.absolute,
               outside_bounds);
}

KERNEL Float solid_distance(TerrainData terrain, Vec3 point) {
    const Float land =
        terrain.foot.y + all_octaves_at(terrain, point, terrain_marched_pixels).height * terrain.box.size.y;
    return max(point.y - land, signed_distance(terrain.box, point));
}

KERNEL_NAMESPACE_END

#endif
