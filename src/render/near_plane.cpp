#include "render/near_plane.hpp"

#include <algorithm>
#include <limits>

namespace minirt {

double near_plane_depth(const Aggregate& root, const Camera& camera, double radius, double slope) {
    constexpr double widest_slope = 0.02;
    constexpr double nothing = std::numeric_limits<double>::infinity();
    if (slope > widest_slope) return 0;

    const dvec3 forward = normalize(camera.direction);
    double nearest = nothing;
    for (const Primitive primitive : root.planes) {
        if (primitive.is_instance()) return 0;
        const ShapeRecord& plane = root.shapes[primitive.index()];
        const double height = dot(plane.as<Plane>().position - camera.position, plane.axes[1]);
        const double steepest_approach = dot(forward, plane.axes[1]) * (height < 0 ? -1 : 1) + slope;
        if (steepest_approach > 0) nearest = std::min(nearest, (std::abs(height) - radius) / steepest_approach);
    }
    root.bvh.walk([&](NodeRef ref, const Aabb& box) {
        const dvec3 centre = box.bounds().centre() + root.bvh_origin - camera.position;
        const double half_diagonal = length(box.bounds().size()) / 2;
        const double depth = dot(centre, forward);
        const double half_depth = dot(box.bounds().size(), abs(forward)) / 2;
        const double aside = length(centre - forward * depth) - half_diagonal;
        const bool in_view = depth + half_depth > 0 && aside < radius + slope * (depth + half_depth);
        if (!in_view || depth - half_depth >= nearest) return false;
        if (is_leaf(ref)) nearest = depth - half_depth;
        return true;
    });
    // Backing off by the view's width keeps the first surface clear of the rays' origins.
    return nearest == nothing ? 0 : std::max(nearest * (1 - std::max(slope, 1e-6)), 0.0);
}

}  // namespace minirt
