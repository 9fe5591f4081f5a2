#include "render/world/primitives.hpp"

#include <glm/gtc/packing.hpp>
#include <glm/gtc/quaternion.hpp>

#include "minirt/scene/geometry.hpp"

namespace minirt {
namespace {

Paint paint_of(const Object& object, std::uint32_t index) { return {object.colour / 255.0F, object.material, index}; }

}  // namespace

// The turn is stored as its difference from no turn, so that an upright sphere's is zero.
glm::dmat3 Ball::axes() const {
    const glm::dvec4 q = glm::unpackSnorm4x16(turn);
    return mat3_cast(normalize(glm::dquat(1 - q.w, q.x, q.y, q.z)));
}

void compile(const Object& object, std::uint32_t index, Ball& into) {
    const auto& sphere = std::get<Sphere>(object.shape);
    into = {sphere.position, sphere.diameter / 2, paint_of(object, index), 0};
    if (sphere.axis == world_up && object.spin == 0) return;
    const glm::dquat turn = quat_cast(orientation_of(object));
    const glm::dquat q = turn.w < 0 ? -turn : turn;
    into.turn = glm::packSnorm4x16(glm::vec4(q.x, q.y, q.z, 1 - q.w));
}

Facet facet_of(const Triangle& triangle) {
    const std::array<dvec3, 3> edges{triangle.c - triangle.b, triangle.a - triangle.c, triangle.b - triangle.a};
    const dvec3 area = cross(edges[1], edges[2]);
    const double twice_area = length(area);
    Facet facet{.corner = triangle.a, .normal = area / twice_area};
    for (int i = 0; i < 3; ++i) {
        const double edge = length(edges[i]);
        facet.inward[i] = cross(facet.normal, edges[i]) * (1 / edge);
        facet.heights[i] = static_cast<float>(twice_area / edge);
        facet.size = std::max(facet.size, static_cast<float>(edge));
    }
    return facet;
}

void compile(const Object& object, std::uint32_t index, PaintedFacet& into) {
    into = {facet_of(spun(object, std::get<Triangle>(object.shape))), paint_of(object, index)};
}

void compile(const Object& object, std::uint32_t index, Posed& into) {
    into = {orientation_of(object), object.shape, paint_of(object, index)};
}

}  // namespace minirt
