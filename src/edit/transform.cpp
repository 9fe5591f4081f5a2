#include "minirt/edit/transform.hpp"

#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "minirt/edit/steps.hpp"
#include "minirt/scene/geometry.hpp"

namespace minirt {
namespace {

/// Passes every field of one type through `change`.
template <class T, class Change>
void change_fields(Element& element, Field::Type type, Change change) {
    for (const Field& field : describe(element).fields) {
        if (field.type != type) continue;
        const T before = std::get<T>(field.get(element));
        const T after = change(before);
        if (after != before) element = with_value(std::move(element), field, after);
    }
}

template <class... Kinds>
bool is_any(const Shape& shape) {
    return (std::holds_alternative<Kinds>(shape) || ...);
}

bool is_patterned(const Body& body) {
    return body.material.checker || body.material.texture || body.material.bump || body.material.normal;
}

bool spin_shows(const Body& body) {
    const Shape& shape = body.object.shape;
    return !is_any<Triangle>(shape) &&
           (is_patterned(body) || !is_any<Sphere, Plane, Cylinder, Cone, Disk, Torus>(shape));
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

Element with_stepped_size(const Element& element, const Field& field, double taps, double step) {
    return with_value(element, field, stepped_size(std::get<double>(field.get(element)), taps, step));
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

Element about_pivot(const Element& before, Element after, const Scene& scene) {
    const auto lever = [&](const Element& element) {
        return pivot_of(element, scene).value_or(dvec3(0)) - place_of(element).value_or(dvec3(0));
    };
    const dvec3 drift = lever(after) - lever(before);
    return moved(std::move(after), -drift);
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
    const glm::dmat3 turn = mat3_cast(angleAxis(glm::radians(degrees), axis));
    Body* body = std::get_if<Body>(&element);
    const dvec3 x = body != nullptr ? turn * orientation_of(body->object)[0] : dvec3();
    if (body != nullptr && is_any<Sphere>(body->object.shape) && !is_patterned(*body)) return element;
    if (body != nullptr && is_any<Terrain>(body->object.shape) && axis.y == 0) return element;
    if (body != nullptr && is_any<Triangle>(body->object.shape)) {
        const dvec3 middle = position_of(body->object.shape);
        change_fields<dvec3>(element, Field::Type::point, [&](const dvec3& p) { return middle + turn * (p - middle); });
    }
    change_fields<dvec3>(element, Field::Type::direction,
                         [&](const dvec3& way) { return turned_direction(turn, way); });
    if (body != nullptr && spin_shows(*body)) body->object.spin = spin_towards(body->object, x);
    return element;
}

Element grown(Element element, double taps, double step) {
    const auto* body = std::get_if<Body>(&element);
    if (body == nullptr) return element;
    const Shape shape = body->object.shape;
    if (is_any<Cylinder, Cone>(shape)) return with_stepped_size(element, *describe(shape).find("diameter"), taps, step);
    if (is_any<Triangle>(shape)) {
        const dvec3 middle = position_of(shape);
        const double factor = std::pow(1.1, taps);
        change_fields<dvec3>(element, Field::Type::point,
                             [&](const dvec3& p) { return middle + factor * (p - middle); });
    }
    std::optional<double> factor;  // The first size takes a round step, and the others keep their proportion to it.
    change_fields<double>(element, Field::Type::size, [&](double size) {
        if (size <= 0) return stepped_size(size, taps, step);
        if (!factor) factor = stepped_size(size, taps, step) / size;
        return size * *factor;
    });
    return element;
}

Element lengthened(Element element, double taps, double step) {
    for (const char* name : {"height", "thickness"}) {
        const Field* field = describe(element).find(name);
        if (field != nullptr && field->type == Field::Type::size) return with_stepped_size(element, *field, taps, step);
    }
    return element;
}

Element rounded(Element element) {
    for (const Field& field : describe(element).fields) {
        const Value value = field.get(element);
        if (const Value tidy = tidied(field, value); tidy != value) field.set(element, tidy);
    }
    return element;
}

}  // namespace minirt
