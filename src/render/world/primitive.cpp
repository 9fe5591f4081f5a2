#include "render/world/primitive.hpp"

#include <glm/gtc/packing.hpp>
#include <glm/gtc/quaternion.hpp>

#include "minirt/scene/geometry.hpp"

namespace minirt {

// The rotation is stored as its difference from none, so that an upright sphere's is zero.
SphereRecord::SphereRecord(const Object& object, const PrimitiveAttributes& given) : attributes(given), rotation(0) {
    const auto& sphere = std::get<Sphere>(object.shape);
    centre = sphere.position;
    radius = sphere.diameter / 2;
    if (sphere.axis == world_up && object.spin == 0) return;
    const glm::dquat either = quat_cast(orientation_of(object));
    const glm::dquat q = either.w < 0 ? -either : either;
    rotation = glm::packSnorm4x16(glm::vec4(q.x, q.y, q.z, 1 - q.w));
}

glm::dmat3 SphereRecord::axes() const {
    if (rotation == 0) return glm::dmat3(1);
    const glm::dvec4 q = glm::unpackSnorm4x16(rotation);
    return mat3_cast(normalize(glm::dquat(1 - q.w, q.x, q.y, q.z)));
}

ShapeRecord::ShapeRecord(const Object& object, const PrimitiveAttributes& given)
    : axes(orientation_of(object)), shape(object.shape), attributes(given) {
    if (const auto* s = std::get_if<Square>(&object.shape)) shape = Rectangle{s->position, s->axis, s->side, s->side};
    if (const auto* s = std::get_if<Cube>(&object.shape)) shape = Box{s->position, s->axis, s->side, s->side, s->side};
    if (const auto* s = std::get_if<Triangle>(&object.shape)) shape = spun(object, *s);
    if (auto* s = std::get_if<Box>(&shape)) s->round = edge_radius_of(object.shape);
    if (auto* s = std::get_if<Cylinder>(&shape)) s->round = edge_radius_of(object.shape);
}

std::uint32_t ShapeRecord::tag_of(const Shape& shape) {
    if (std::holds_alternative<Square>(shape)) return shape_index<Rectangle>;
    return std::holds_alternative<Cube>(shape) ? shape_index<Box> : static_cast<std::uint32_t>(shape.index());
}

}  // namespace minirt
