#pragma once

#include <glm/mat3x3.hpp>
#include <optional>

#include "minirt/scene/scene.hpp"

namespace minirt {

struct Bounds {
    dvec3 low;
    dvec3 high;

    dvec3 centre() const { return (low + high) / 2.0; }
    dvec3 size() const { return high - low; }
};

/// The shape's position; a triangle's centroid.
dvec3 position_of(const Shape& shape);

/// Where the point that the model's float positions are measured from lies in the scene. `mesh` is the shape of
/// `object`.
dvec3 origin_of(const Object& object, const Mesh& mesh, const Scene& scene);

/// The middle of the object's own box: its position, but for a cone or a mesh.
dvec3 middle_of(const Object& object, const Scene& scene);

/// The object's own x, y and z as columns, its spin included. y is its axis. Flat shapes and boxes have their width
/// along x by the format's edge rule; the others are tilted from upright by the shortest turn.
glm::dmat3 orientation_of(const Object& object);

/// The corners of `triangle`, which is the shape of `object`, once the object has been spun about its centroid.
Triangle spun(const Object& object, const Triangle& triangle);

/// Half the object's size along its own x, y and z, about its middle. Infinite across a plane.
dvec3 half_size_of(const Object& object, const Scene& scene);

/// Whether a point is inside a solid. False for shapes with no inside, and for those that have no formula.
bool contains(const Object& object, const dvec3& point, const Scene& scene);

/// Whether a shape has an inside, and so can cut: a plane, or a closed shape with a formula or a distance.
bool is_solid(const Shape& shape);

/// The radius of the shape's edges as they are drawn: its `round`, but at most half its smallest side.
double edge_radius_of(const Shape& shape);

/// The box around two boxes.
Bounds joined(const Bounds& a, const Bounds& b);

/// False for a size of zero or a triangle with no area.
bool is_drawn(const Object& object, const Scene& scene);

/// The box around the object, with its spin. A plane has none.
std::optional<Bounds> bounds_of(const Object& object, const Scene& scene);

/// The box around all that is shown, but for planes.
std::optional<Bounds> bounds_of(const Scene& scene);

}  // namespace minirt
