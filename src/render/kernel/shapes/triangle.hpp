#ifndef MINIRT_RENDER_KERNEL_SHAPES_TRIANGLE_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_TRIANGLE_HPP

#include "render/kernel/shapes/plane.hpp"
#include "render/kernel/shapes/sphere.hpp"

KERNEL_NAMESPACE_BEGIN

/// One triangle in each lane. So the same functions test one ray against a leaf of triangles, and one triangle
/// against many rays.
struct Triangles {
    Vec3 a;
    Vec3 ab;
    Vec3 ac;
    Float size;  ///< The longest edge.
};

/// The planes through an apex and a triangle's edges. A line through the apex passes through the triangle if it lies
/// on the same side of all three. Rays that share the apex, as those of a camera or a light do, share these.
struct EdgePlanes {
    Vec3 opposite_b;
    Vec3 opposite_c;
    Vec3 normal;  ///< Of the triangle itself, and the sum of all three planes' normals.
    Float error;  ///< The most that rounding can change the product of one of these and a unit vector.
};

KERNEL Vec3 normal_of(Triangles triangle) { return cross(triangle.ab, triangle.ac); }

KERNEL EdgePlanes edge_planes(Triangles triangle, Vec3 apex) {
    const Vec3 to_a = triangle.a - apex;
    const EdgePlanes planes = {cross(triangle.ac, to_a), cross(to_a, triangle.ab), normal_of(triangle),
                               edge_epsilon * triangle.size * (max_component(abs(to_a)) + triangle.size)};
    return planes;
}

/// Whether a point lies in the triangle's plane, to within rounding.
KERNEL Mask is_coplanar(Triangles triangle, Vec3 point) {
    const EdgePlanes planes = edge_planes(triangle, point);
    return abs(dot(planes.normal, triangle.a - point)) <= planes.error * triangle.size;
}

/// The barycentric coordinates of the place where the line from the apex crosses the plane, times their sum.
KERNEL Vec3 scaled_barycentrics(EdgePlanes planes, Vec3 direction) {
    const Float b = dot(planes.opposite_b, direction);
    const Float c = dot(planes.opposite_c, direction);
    return Vec3(dot(planes.normal, direction) - b - c, b, c);
}

KERNEL Mask have_one_sign(Vec3 values, Vec3 tolerance) {
    return min_component(values + tolerance) >= 0.0F || max_component(values - tolerance) <= 0.0F;
}

/// Watertight: each edge gives way by as much as rounding could move it, so neighbours always overlap. A triangle
/// that is edge-on to within rounding is left to them.
KERNEL Mask passes_through(EdgePlanes planes, Vec3 direction) {
    const Vec3 weights = scaled_barycentrics(planes, direction);
    const Mask inside = min_component(weights) >= -planes.error || max_component(weights) <= planes.error;
    return inside && abs(dot(planes.normal, direction)) > planes.error;
}

/// For rays whose lines pass through the apex of `planes`. `height` is `dot(planes.normal, a)`.
KERNEL Float intersect(EdgePlanes planes, Float height, Ray ray) {
    return select(passes_through(planes, ray.direction), intersect_plane(planes.normal, height, ray), no_hit);
}

KERNEL Float intersect(Triangles triangle, Ray ray) {
    // Measuring from the ray's own origin saves its products with the normal.
    triangle.a = triangle.a - ray.origin;
    ray.starts_at_zero = true;
    const EdgePlanes planes = edge_planes(triangle, Vec3(0.0F));
    return intersect(planes, dot(planes.normal, triangle.a), ray);
}

/// Of the edges opposite a, b and c.
KERNEL Vec3 edge_lengths(Triangles triangle) {
    return Vec3(length(triangle.ac - triangle.ab), length(triangle.ac), length(triangle.ab));
}

/// For a cone whose axis passes through the apex of `planes`. `radius` is the cone's near the triangle.
KERNEL Mask may_intersect(EdgePlanes planes, Vec3 lengths, Vec3 direction, Float radius) {
    return have_one_sign(scaled_barycentrics(planes, direction), lengths * radius + Vec3(2.0F * planes.error));
}

/// The weights of a, b and c at a point in the triangle's plane.
KERNEL Vec3 barycentrics(Triangles triangle, Vec3 unit_normal, Vec3 point) {
    const Vec3 weights = scaled_barycentrics(edge_planes(triangle, point), unit_normal);
    return weights * (1.0F / nonzero(weights.x + weights.y + weights.z));
}

/// How far rounding may move the plane of a triangle in float32. It grows as the triangle gets thinner.
KERNEL Float error_bound(Triangles triangle, Float inverse_normal_length) {
    return triangle.size * min(2e-7F * triangle.size * triangle.size * inverse_normal_length, 1e-3F);
}

/// The pattern's u runs from a to b, and its v from c down to that edge.
KERNEL UV triangle_uv(Triangles triangle, Vec3 point) {
    const Vec3 along = safe_normalize(triangle.ab);
    const Vec3 up = perpendicular_part(triangle.ac, along);
    const Float height = length(up);
    const UV uv = {dot(point - triangle.a, along),
                   height - dot(point - triangle.a, safe_normalize(up)),
                   triangle.size,
                   height,
                   triangle.size * 0.125F,
                   false,
                   false};
    return uv;
}

/// Raises a point to the curved surface that the corners' normals imply, so that shadows do not show the facets.
/// Hanika, "Hacking the shadow terminator", 2021.
KERNEL SurfaceInteraction smooth_shaded(SurfaceInteraction hit, Triangles triangle, Vec3 at_a, Vec3 at_b, Vec3 at_c) {
    const Vec3 weights = barycentrics(triangle, hit.normal, hit.point);
    const Vec3 from_a = hit.point - triangle.a;
    hit.shading_normal = safe_normalize(at_a * weights.x + at_b * weights.y + at_c * weights.z + hit.normal * 1e-6F);
    hit.terminator_offset = at_a * (-weights.x * dot(from_a, at_a)) -
                            at_b * (weights.y * dot(from_a - triangle.ab, at_b)) -
                            at_c * (weights.z * dot(from_a - triangle.ac, at_c));
    return hit;
}

/// A triangle whose plane is exact. Its edges are divided by `size`, so that their products stay in range.
struct TriangleData {
    PlaneData plane;
    vec3 a;
    vec3 ab;
    vec3 ac;
    float size;
};

KERNEL Triangles corners_of(TriangleData triangle) {
    const Triangles corners = {Vec3(triangle.a), Vec3(triangle.ab * triangle.size), Vec3(triangle.ac * triangle.size),
                               triangle.size};
    return corners;
}

/// With the edges as they are kept, and a point measured from a to match.
KERNEL EdgePlanes edge_planes(TriangleData triangle, Vec3 apex) {
    const Triangles unit = {Vec3(0.0F), Vec3(triangle.ab), Vec3(triangle.ac), 1.0F};
    return edge_planes(unit, (apex - Vec3(triangle.a)) * (1.0F / triangle.size));
}

KERNEL Float intersect(TriangleData triangle, Ray ray) {
    const Mask inside = passes_through(edge_planes(triangle, ray.origin), ray.direction);
    return select(inside, intersect_plane(triangle.plane, ray), no_hit);
}

KERNEL Mask may_intersect(TriangleData triangle, BoundingCone cone) {
    const Triangles unit = {Vec3(0.0F), Vec3(triangle.ab), Vec3(triangle.ac), 1.0F};
    const Float radius = radius_near(cone, Vec3(triangle.a), triangle.size) * (1.0F / triangle.size);
    return may_intersect(edge_planes(triangle, cone.origin), edge_lengths(unit), cone.direction, radius);
}

/// Near a sharp corner this is less than the true distance, which costs steps but no accuracy.
KERNEL Float signed_distance(TriangleData triangle, Vec3 point) {
    const Vec3 weights = scaled_barycentrics(edge_planes(triangle, point), Vec3(triangle.plane.normal));
    const Vec3 lengths = edge_lengths(corners_of(triangle));
    const Float inside = min(min(weights.x / lengths.x, weights.y / lengths.y), weights.z / lengths.z);
    return hypot(min(inside, 0.0F) * (triangle.size * triangle.size), height_above(triangle.plane, point));
}

KERNEL Interval march_interval(TriangleData triangle, Ray ray) {
    return bounding_interval(Vec3(triangle.a), triangle.size, ray);
}

KERNEL Vec3 normal_at(TriangleData triangle, Vec3 /*point*/) { return Vec3(triangle.plane.normal); }

/// A triangle's own coordinates are those of render space.
KERNEL UV uv_at(TriangleData triangle, Vec3 point, Vec3 /*normal*/) { return triangle_uv(corners_of(triangle), point); }

KERNEL_NAMESPACE_END

#endif
