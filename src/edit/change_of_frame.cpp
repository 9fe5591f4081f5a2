#include "minirt/edit/change_of_frame.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "minirt/scene/description.hpp"
#include "minirt/scene/overloaded.hpp"

namespace minirt {
namespace {

/// The relative error that still counts as exact. Directions are written with six digits.
constexpr double negligible_error = 2e-6;

bool are_alike(double a, double b) { return std::abs(a - b) <= negligible_error * std::max(a, b); }

dvec3 column_lengths(const glm::dmat3& axes) { return {length(axes[0]), length(axes[1]), length(axes[2])}; }

bool has_right_angles(const glm::dmat3& axes) {
    const auto is_square = [&](int i, int j) {
        return std::abs(dot(axes[i], axes[j])) <= negligible_error * length(axes[i]) * length(axes[j]);
    };
    return is_square(0, 1) && is_square(1, 2) && is_square(2, 0);
}

bool is_similarity(const glm::dmat3& linear) {
    const dvec3 lengths = column_lengths(linear);
    return has_right_angles(linear) && are_alike(lengths.x, lengths.y) && are_alike(lengths.y, lengths.z);
}

/// Rounds away the noise of arithmetic on numbers of about `magnitude`. One that has not really changed stays.
double without_noise(double before, double after, double magnitude) {
    if (std::abs(after - before) <= 1e-13 * magnitude) return before;
    const double scale = std::pow(10.0, 11 - std::floor(std::log10(magnitude)));
    return std::round(after * scale) / scale + 0.0;
}

Element without_noise(const Element& before, Element after) {
    const bool is_same_kind = &describe(before) == &describe(after);
    for (const Field& field : describe(after).fields) {
        const Value value = field.get(after);
        const Value old = is_same_kind ? field.get(before) : Value();
        if (value == old) continue;
        if (const auto* number = std::get_if<double>(&value)) {
            const double was = std::holds_alternative<double>(old) ? std::get<double>(old) : 0;
            if (!field.of_material || is_written(field, after))
                field.set(after, without_noise(was, *number, std::abs(*number)));
        } else if (const auto* triple = std::get_if<dvec3>(&value)) {
            dvec3 result = is_same_kind ? std::get<dvec3>(old) : dvec3(0);
            const double magnitude = std::max(length(*triple), field.type == Field::Type::point ? length(result) : 0);
            for (int i = 0; i < 3; ++i) result[i] = without_noise(result[i], (*triple)[i], magnitude);
            field.set(after, result);
        }
    }
    return after;
}

/// The spin that points the object's own x along `x`. Near the poles it depends on the axis's last digits, so it is
/// worked out once those are final.
double exact_spin(Object object, const dvec3& x, double old_spin) {
    object.spin = 0;
    const glm::dmat3 unspun = orientation_of(object);
    const double spin = glm::degrees(std::atan2(-dot(x, unspun[2]), dot(x, unspun[0])));
    return std::abs(std::remainder(spin - old_spin, 360)) < 1e-9 ? old_spin : std::round(spin * 1e9) / 1e9 + 0.0;
}

bool has_pattern(const Material& material) {
    return material.checker || material.texture || material.bump || material.normal;
}

/// The shape stretched by `by` along its own x, y and z, if that is still a shape.
std::optional<Shape> stretched_shape(const Shape& shape, const dvec3& by) {
    using Result = std::optional<Shape>;
    const bool stays_round = are_alike(by.x, by.z);
    const auto box = [&](const Box& one) {
        const Box result{one.position, one.axis, one.width * by.x, one.height * by.y, one.depth * by.z};
        return one.round == 0 ? Result(result) : std::nullopt;
    };
    const auto rectangle = [&](const Rectangle& one) {
        return Result(Rectangle{one.position, one.axis, one.width * by.x, one.height * by.z});
    };
    const Overloaded stretch{
        box,
        rectangle,
        [&](const Cube& one) {
            return box({one.position, one.axis, one.side, one.side, one.side, one.round});
        },
        [&](const Square& one) {
            return rectangle({one.position, one.axis, one.side, one.side});
        },
        [&](const Disk& one) {
            return stays_round ? Result(Disk{one.position, one.axis, one.diameter * by.x}) : std::nullopt;
        },
        [&](const Cylinder& one) {
            const Cylinder result{one.position, one.axis, one.diameter * by.x, one.height * by.y, one.caps};
            return stays_round && one.round == 0 ? Result(result) : std::nullopt;
        },
        [&](const Cone& one) {
            const Cone result{one.position, one.axis, one.diameter * by.x, one.height * by.y, one.top * by.x, one.caps};
            return stays_round ? Result(result) : std::nullopt;
        },
        [](const auto&) { return Result(); },
    };
    return std::visit(stretch, shape);
}

/// For a transform that is not a similarity.
std::optional<Object> stretched_object(Object object, const Transform& transform) {
    if (const auto* triangle = std::get_if<Triangle>(&object.shape)) {
        const auto [a, b, c] = spun(object, *triangle);
        return Object{Triangle{transform(a), transform(b), transform(c)}, object.colour};
    }
    const glm::dmat3 own = orientation_of(object);
    glm::dmat3 axes = transform.linear * own;
    const dvec3 normal = normalize(cross(axes[2], axes[0]));
    const dvec3 position = position_of(object.shape);
    if (std::holds_alternative<Plane>(object.shape)) return Object{Plane{transform(position), normal}, object.colour};
    if (std::holds_alternative<Square>(object.shape) || std::holds_alternative<Rectangle>(object.shape) ||
        std::holds_alternative<Disk>(object.shape))
        axes[1] = normal;
    const std::optional<Shape> shape = stretched_shape(object.shape, column_lengths(axes));
    if (!shape || !has_right_angles(axes)) return std::nullopt;
    object.shape = *shape;
    const glm::dmat3 turn = glm::dmat3(normalize(axes[0]), normalize(axes[1]), normalize(axes[2])) * transpose(own);
    return transformed(object, {turn, transform(position) - turn * position});
}

/// A pattern's tiles and a lamp's falloff grow with the shape.
void scale_material(Element& element, double factor) {
    if (are_alike(factor, 1)) return;
    const Body body = std::get<Body>(element);
    const Description& description = describe(element);
    const bool has_unit_tile = std::holds_alternative<Plane>(body.object.shape) && has_pattern(body.material);
    const double tile = body.material.tile == 0 && has_unit_tile ? 1 : body.material.tile;
    if (tile > 0) description.find("tile")->set(element, tile * factor);
    if (body.material.falloff > 0) description.find("falloff")->set(element, body.material.falloff * factor);
}

std::optional<Element> transformed_body(const Body& body, const Transform& transform) {
    const bool is_stretched = !is_similarity(transform.linear);
    if (is_stretched && has_pattern(body.material)) return std::nullopt;
    const std::optional<Object> object =
        is_stretched ? stretched_object(body.object, transform) : transformed(body.object, transform);
    if (!object) return std::nullopt;
    const glm::dmat3 axes = transform.linear * orientation_of(body.object);
    if (std::holds_alternative<Terrain>(object->shape) && distance(normalize(axes[1]), world_up) > negligible_error)
        return std::nullopt;
    Element element = Body{*object, body.material, body.name, body.membership};
    scale_material(element, std::cbrt(determinant(transform.linear)));
    element = without_noise(body, std::move(element));
    Object& result = std::get<Body>(element).object;
    if (!std::holds_alternative<Triangle>(result.shape)) result.spin = exact_spin(result, axes[0], body.object.spin);
    return element;
}

/// `Posed` is a group or a copy.
template <class Posed>
std::optional<Element> transformed_pose(const Posed& before, const Transform& transform) {
    const Pose& pose = before.pose;
    const glm::dmat3 axes = transform.linear * transform_of({.axis = pose.axis, .spin = pose.spin}).linear;
    if (!has_right_angles(axes)) return std::nullopt;
    Posed after = before;
    after.pose = {transform(pose.position), normalize(axes[1]) * length(pose.axis), pose.spin,
                  pose.scale * column_lengths(axes)};
    after = std::get<Posed>(without_noise(before, after));
    after.pose.spin = exact_spin({.shape = Mesh{.axis = after.pose.axis}}, axes[0], pose.spin);
    return after;
}

}  // namespace

Transform frame_of(const Scene& scene, std::optional<Id> group) {
    return group ? to_scene(scene, *group) * transform_of(*pose_of(scene, *group)) : Transform{};
}

std::optional<Element> transformed_exactly(const Element& element, const Transform& transform) {
    if (transform == Transform{}) return element;
    if (!std::isnormal(determinant(transform.linear))) return std::nullopt;
    const auto transform_one = [&]<class T>(const T& one) -> std::optional<Element> {
        if constexpr (std::is_same_v<T, Body>) {
            return transformed_body(one, transform);
        } else if constexpr (requires { one.pose; }) {
            return transformed_pose(one, transform);
        } else if constexpr (requires { one.membership; }) {
            return without_noise(element, std::get<T>(transformed(Light(one), transform)));
        } else {
            return element;
        }
    };
    return std::visit(transform_one, element);
}

}  // namespace minirt
