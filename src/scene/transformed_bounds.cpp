// The box around a shape that has been transformed in any way.

#include <glm/common.hpp>

#include "minirt/scene/groups.hpp"

namespace minirt {
namespace {

/// Half the size of the box around the ellipsoid that has these three semi-axes. With one of zero, it is an ellipse.
dvec3 ellipsoid_extent(const dvec3& x, const dvec3& y, const dvec3& z) { return sqrt(x * x + y * y + z * z); }

/// Half the size of the box around a shape that is symmetric about its middle. `axes` are its own, transformed.
dvec3 symmetric_extent(const Shape& shape, const glm::dmat3& axes, const dvec3& half_size) {
    const auto* torus = std::get_if<Torus>(&shape);
    const bool is_ball = std::holds_alternative<Sphere>(shape) || std::holds_alternative<Bulb>(shape);
    const bool is_circular =
        torus != nullptr || std::holds_alternative<Cylinder>(shape) || std::holds_alternative<Disk>(shape);
    // Each is a box or a cylinder, grown on every side by a radius.
    const double radius = is_ball || torus != nullptr ? half_size.y : edge_radius_of(shape);
    const dvec3 core = half_size - radius;
    const dvec3 across =
        is_circular ? core.x * ellipsoid_extent(axes[0], {}, axes[2]) : core.x * abs(axes[0]) + core.z * abs(axes[2]);
    return across + core.y * abs(axes[1]) + radius * ellipsoid_extent(axes[0], axes[1], axes[2]);
}

}  // namespace

std::optional<Bounds> bounds_of(const Object& object, const Scene& scene, const Transform& transform) {
    if (std::holds_alternative<Plane>(object.shape)) return std::nullopt;
    if (const auto* triangle = std::get_if<Triangle>(&object.shape)) {
        const Triangle corners = spun(object, *triangle);
        return bounds_of({Triangle{transform(corners.a), transform(corners.b), transform(corners.c)}}, scene);
    }
    const glm::dmat3 axes = transform.linear * orientation_of(object);
    if (const auto* cone = std::get_if<Cone>(&object.shape)) {
        const dvec3 across = ellipsoid_extent(axes[0], {}, axes[2]) / 2.0;
        const dvec3 apex = transform(cone->position);
        const dvec3 base = apex + axes[1] * cone->height;
        return joined({apex - cone->top * across, apex + cone->top * across},
                      {base - cone->diameter * across, base + cone->diameter * across});
    }
    const dvec3 middle = transform(middle_of(object, scene));
    const dvec3 extent = symmetric_extent(object.shape, axes, half_size_of(object, scene));
    return Bounds{middle - extent, middle + extent};
}

}  // namespace minirt
