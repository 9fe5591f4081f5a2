#pragma once

#include "render/kernel/shapes/flat.hpp"

MINIRT_KERNEL_BEGIN

template <>
struct Geometry<Triangle> : Flat {
    const Facet& facet;
    glm::vec3 corner;

    MINIRT_INLINE Geometry(const PaintedFacet& record, const Eye& eye) : Geometry(record.facet, eye) {}
    MINIRT_INLINE Geometry(const Facet& record, const Eye& eye)
        : Flat(record.corner, record.normal, eye), facet(record), corner(record.corner - eye.position) {}

    /// How far a point is inside each edge.
    MINIRT_INLINE Vec3 insets(const Vec3& point) const {
        const Vec3 p = point - corner;
        return {dot(p, facet.inward[0]) + facet.heights[0], dot(p, facet.inward[1]), dot(p, facet.inward[2])};
    }

    /// Watertight: each edge gives way by as much as rounding could move the hit, so neighbours always overlap.
    MINIRT_INLINE Float hit(const Ray& ray) const {
        const Float distance = crossing(ray);
        const Float slant = max(abs(dot(ray.direction, up)), 1e-3F);
        const Float slack = edge_slack * (ray.travelled + distance + facet.size);
        return select(smallest(insets(ray.at(distance))) * slant >= -slack, distance, missed);
    }

    /// Near a sharp corner this is less than the true distance, which costs steps but no accuracy.
    MINIRT_INLINE Float distance(const Vec3& point) const {
        return length(min(smallest(insets(point)), 0), below(point));
    }
    MINIRT_INLINE Span reach(const Ray& ray) const { return span_around(corner, facet.size, ray); }

    Chart chart(const Vec3& point, const Vec3& /*normal*/) const {
        return {point.x, facet.heights[2] - point.z, facet.size, facet.heights[2], facet.size / 8};
    }
};

MINIRT_KERNEL_END
