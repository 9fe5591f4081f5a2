#include "minirt/edit/transform.hpp"

#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "edit/change_fields.hpp"
#include "minirt/scene/geometry.hpp"
#include "minirt/scene/group_bounds.hpp"

namespace minirt {
namespace {

bool is_patterned(const Body& body) {
    return body.material.checker || body.material.texture || body.material.bump || body.material.normal;
}

bool spin_shows(const Element& element) {
    return !is_shape<Triangle>(element) &&
           (is_patterned(std::get<Body>(element)) || !is_shape<Sphere, Plane, Cylinder, Cone, Disk, Torus>(element));
}

/// Without what the rounding of earlier turns has left, so that a full circle ends where it began.
dvec3 turned_direction(const glm::dmat3& turn, const dvec3& direction) {
    dvec3 result = turn * normalize(direction);
    if (distance(result, normalize(direction)) < 1e-9) return direction;
    for (int i = 0; i < 3; ++i) {
        if (std::abs(result[i]) < 2e-5) result[i] = 0;
    }
    return result;
}

/// The spin that points the object's own x along `x`.
double spin_towards(Object object, const dvec3& x) {
    object.spin = 0;
    const glm::dmat3 unspun = orientation_of(object);
    return std::round(100 * glm::degrees(std::atan2(-dot(x, unspun[2]), dot(x, unspun[0])))) / 100 + 0.0;
}

/// A group turns as a mesh does.
Pose turned_pose(Pose pose, const dvec3& axis, double degrees) {
    const Body mesh{.object = {.shape = Mesh{.axis = pose.axis}, .spin = pose.spin}};
    const Object after = std::get<Body>(turned(mesh, axis, degrees)).object;
    pose.axis = std::get<Mesh>(after.shape).axis;
    pose.spin = after.spin;
    return pose;
}

}  // namespace

std::optional<dvec3> place_of(const Element& element) {
    if (const auto* body = std::get_if<Body>(&element)) return position_of(body->object.shape);
    const Field* position = describe(element).find("position");
    return position != nullptr ? std::optional(std::get<dvec3>(position->get(element))) : std::nullopt;
}

std::optional<dvec3> pivot_of(const Element& element, const Scene& scene) {
    const auto* body = std::get_if<Body>(&element);
    const auto* mesh = body != nullptr ? std::get_if<Mesh>(&body->object.shape) : nullptr;
    return mesh != nullptr ? origin_of(body->object, *mesh, scene) : place_of(element);
}

Element with_value(Element element, const Field& field, const Value& value) {
    Value tidy = tidied(field, value);
    if (field.type == Field::Type::point) {
        const dvec3 before = std::get<dvec3>(field.get(element));
        tidy = mix(std::get<dvec3>(tidy), before, equal(std::get<dvec3>(value), before));
    }
    field.set(element, tidy);
    return element;
}

Element moved(Element element, const dvec3& offset) {
    change_fields<dvec3>(element, Field::Type::point, [&](const dvec3& point) { return point + offset; });
    return element;
}

Element nudged(Element element, const dvec3& taps, double step) {
    if (!std::holds_alternative<Sun>(element)) return moved(std::move(element), taps * step);
    change_fields<dvec3>(element, Field::Type::direction,
                         [&](const dvec3& way) { return normalize(way) - taps * 0.1; });
    return element;
}

Element turned(Element element, const dvec3& axis, double degrees) {
    if (Pose* pose = pose_in(element)) {
        *pose = turned_pose(*pose, axis, degrees);
        return element;
    }
    const glm::dmat3 turn = mat3_cast(angleAxis(glm::radians(degrees), axis));
    Body* body = std::get_if<Body>(&element);
    const dvec3 x = body != nullptr ? turn * orientation_of(body->object)[0] : dvec3();
    if (is_shape<Sphere>(element) && !spin_shows(element)) return element;
    if (!can_tip(element) && std::abs(axis.y) < 0.999) return element;
    if (is_shape<Triangle>(element)) {
        const dvec3 middle = position_of(std::get<Body>(element).object.shape);
        change_fields<dvec3>(element, Field::Type::point, [&](const dvec3& p) { return middle + turn * (p - middle); });
    }
    change_fields<dvec3>(element, Field::Type::direction,
                         [&](const dvec3& way) { return turned_direction(turn, way); });
    if (body != nullptr && spin_shows(element)) body->object.spin = spin_towards(body->object, x);
    return element;
}

bool can_tip(const Element& element) { return !is_shape<Terrain>(element); }

Element rounded(Element element) {
    for (const Field& field : describe(element).fields) {
        const Value value = field.get(element);
        if (const Value tidy = tidied(field, value); tidy != value) field.set(element, tidy);
    }
    return element;
}

}  // namespace minirt
