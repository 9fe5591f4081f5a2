#include "minirt/scene/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>
#include <limits>
#include <type_traits>

#include "minirt/scene/overloaded.hpp"

namespace minirt {
namespace {

template <class T, class... Choices>
constexpr bool is_one_of = (std::is_same_v<T, Choices> || ...);

glm::dmat3 by_edge_rule(const dvec3& axis) {
    const ViewAxes axes = axes_of(axis);
    return {axes.right, axes.forward, axes.up};
}

glm::dmat3 by_shortest_turn(const dvec3& axis) {
    const dvec3 y = normalize(axis);
    const dvec3 halfway = y + world_up;
    const double squared = dot(halfway, halfway);
    const dvec3 x = squared < 1e-16 ? dvec3(1, 0, 0) : dvec3(1, 0, 0) - halfway * (2 * halfway.x / squared);
    return {x, y, cross(x, y)};
}

dvec3 area_vector(const Triangle& triangle) { return cross(triangle.b - triangle.a, triangle.c - triangle.a); }

template <class S>
glm::dmat3 unspun_orientation(const S& shape) {
    if constexpr (std::is_same_v<S, Triangle>) {
        const dvec3 area = area_vector(shape);
        return by_edge_rule(dot(area, area) > 0 ? area : world_up);
    } else if constexpr (std::is_same_v<S, Terrain>) {
        return glm::dmat3(1);
    } else if constexpr (is_one_of<S, Plane, Square, Disk, Cube, Rectangle, Box>) {
        return by_edge_rule(shape.axis);
    } else {
        return by_shortest_turn(shape.axis);
    }
}

Bounds around(const dvec3& middle, const dvec3& reach) { return {middle - reach, middle + reach}; }

Bounds around_disk(const dvec3& middle, const dvec3& unit_axis, double diameter) {
    const dvec3 squared = unit_axis * unit_axis;
    return around(middle,
                  diameter / 2 * sqrt(dvec3(squared.y + squared.z, squared.x + squared.z, squared.x + squared.y)));
}

Bounds around_turned_box(const Object& object, const Scene& scene) {
    const glm::dmat3 turn = orientation_of(object);
    const dvec3 half = half_size_of(object, scene);
    return around(middle_of(object, scene), abs(turn[0]) * half.x + abs(turn[1]) * half.y + abs(turn[2]) * half.z);
}

}  // namespace

Bounds joined(const Bounds& a, const Bounds& b) { return {min(a.low, b.low), max(a.high, b.high)}; }

dvec3 position_of(const Shape& shape) {
    return std::visit(Overloaded{[](const Triangle& t) { return (t.a + t.b + t.c) / 3.0; },
                                 [](const auto& other) { return other.position; }},
                      shape);
}

dvec3 origin_of(const Object& object, const Mesh& mesh, const Scene& scene) {
    return mesh.position + orientation_of(object) * (mesh.scale * scene.models[mesh.model].contents->origin);
}

dvec3 middle_of(const Object& object, const Scene& scene) {
    if (const auto* cone = std::get_if<Cone>(&object.shape))
        return cone->position + normalize(cone->axis) * (cone->height / 2);
    const auto* mesh = std::get_if<Mesh>(&object.shape);
    if (mesh == nullptr) return position_of(object.shape);
    const ModelData& model = *scene.models[mesh->model].contents;
    return origin_of(object, *mesh, scene) +
           orientation_of(object) * (mesh->scale * Bounds{model.low, model.high}.centre());
}

glm::dmat3 orientation_of(const Object& object) {
    const glm::dmat3 turn = std::visit([](const auto& shape) { return unspun_orientation(shape); }, object.shape);
    if (object.spin == 0) return turn;
    const double cosine = std::cos(glm::radians(object.spin));
    const double sine = std::sin(glm::radians(object.spin));
    return {cosine * turn[0] - sine * turn[2], turn[1], cosine * turn[2] + sine * turn[0]};
}

Triangle spun(const Object& object, const Triangle& triangle) {
    if (object.spin == 0) return triangle;
    const glm::dmat3 turn = orientation_of(object) * transpose(unspun_orientation(triangle));
    const dvec3 middle = position_of(object.shape);
    const auto moved = [&](const dvec3& corner) { return middle + turn * (corner - middle); };
    return {moved(triangle.a), moved(triangle.b), moved(triangle.c)};
}

dvec3 half_size_of(const Object& object, const Scene& scene) {
    constexpr double endless = std::numeric_limits<double>::infinity();
    const Overloaded size{
        [](const Sphere& s) { return dvec3(s.diameter); },
        [](const Plane&) { return dvec3(endless, 0, endless); },
        [](const Cylinder& s) { return dvec3(s.diameter, s.height, s.diameter); },
        [](const Square& s) { return dvec3(s.side, 0, s.side); },
        [](const Triangle& s) { return dvec3(1, 0, 1) * std::sqrt(length(area_vector(s))); },
        [](const Cone& s) { return max(dvec3(s.diameter, s.height, s.diameter), dvec3(s.top, 0, s.top)); },
        [](const Disk& s) { return dvec3(s.diameter, 0, s.diameter); },
        [](const Cube& s) { return dvec3(s.side); },
        [](const Rectangle& s) { return dvec3(s.width, 0, s.height); },
        [](const Box& s) { return dvec3(s.width, s.height, s.depth); },
        [&](const Mesh& s) {
            const ModelData& model = *scene.models[s.model].contents;
            return s.scale * (dvec3(model.high) - dvec3(model.low));
        },
        [](const Torus& s) { return dvec3(s.diameter, 0, s.diameter) + s.thickness; },
        [](const Bulb& s) { return dvec3(s.diameter); },
        [](const Terrain& s) { return dvec3(s.width, s.height, s.width); },
    };
    return std::visit(size, object.shape) / 2.0;
}

bool is_solid(const Shape& shape) {
    const auto solid = []<class S>(const S& one) {
        if constexpr (is_one_of<S, Cylinder, Cone>) return one.caps;
        return is_one_of<S, Sphere, Plane, Cube, Box, Torus>;
    };
    return std::visit(solid, shape);
}

double edge_radius_of(const Shape& shape) {
    const Overloaded radius{
        [](const Cylinder& s) {
            return s.caps ? std::min({s.round, s.diameter / 2, s.height / 2}) : 0;
        },
        [](const Cube& s) { return std::min(s.round, s.side / 2); },
        [](const Box& s) {
            return std::min({s.round, s.width / 2, s.height / 2, s.depth / 2});
        },
        [](const auto&) { return 0.0; },
    };
    return std::visit(radius, shape);
}

bool is_drawn(const Object& object, const Scene& scene) {
    const dvec3 half = half_size_of(object, scene);
    const auto drawn = [&]<class S>(const S& shape) {
        if constexpr (std::is_same_v<S, Mesh>) return length(half) > 0;
        if constexpr (std::is_same_v<S, Torus>) return shape.diameter > 0 && shape.thickness > 0;
        if constexpr (std::is_same_v<S, Cone>) return shape.diameter > 0 && shape.height > 0;
        return half.x > 0 && half.z > 0 && (half.y > 0 || is_one_of<S, Plane, Square, Triangle, Disk, Rectangle>);
    };
    return std::visit(drawn, object.shape);
}

std::optional<Bounds> bounds_of(const Object& object, const Scene& scene) {
    if (std::holds_alternative<Plane>(object.shape)) return std::nullopt;
    const Overloaded bounds{
        [](const Sphere& s) { return around(s.position, dvec3(s.diameter / 2)); },
        [](const Bulb& s) { return around(s.position, dvec3(s.diameter / 2)); },
        [](const Disk& s) { return around_disk(s.position, normalize(s.axis), s.diameter); },
        [](const Cylinder& s) {
            const dvec3 axis = normalize(s.axis);
            return around(s.position, around_disk({}, axis, s.diameter).high + abs(axis) * (s.height / 2));
        },
        [](const Cone& s) {
            const dvec3 axis = normalize(s.axis);
            return joined(around_disk(s.position, axis, s.top),
                          around_disk(s.position + axis * s.height, axis, s.diameter));
        },
        [&](const Triangle& s) {
            const Triangle t = spun(object, s);
            return Bounds{min(t.a, min(t.b, t.c)), max(t.a, max(t.b, t.c))};
        },
        [&](const auto&) { return around_turned_box(object, scene); },
    };
    return std::visit(bounds, object.shape);
}

bool contains(const Object& object, const dvec3& point, const Scene& scene) {
    const Shape& shape = object.shape;
    if (!is_solid(shape) || std::holds_alternative<Plane>(shape)) return false;
    const dvec3 local = (point - middle_of(object, scene)) * orientation_of(object);
    const dvec3 half = half_size_of(object, scene);
    const double aside = std::hypot(local.x, local.z);
    if (std::holds_alternative<Sphere>(shape)) return length(local) < half.x;
    if (const auto* s = std::get_if<Torus>(&shape)) return std::hypot(aside - s->diameter / 2, local.y) < half.y;
    if (const auto* s = std::get_if<Cone>(&shape))
        return std::abs(local.y) < half.y && 2 * aside < std::lerp(s->top, s->diameter, local.y / s->height + 0.5);
    const dvec3 outside =
        (std::holds_alternative<Cylinder>(shape) ? dvec3(aside, std::abs(local.y), 0) : abs(local)) - half;
    const double radius = edge_radius_of(shape);
    return all(lessThan(outside, dvec3(0))) && length(max(outside + radius, 0.0)) <= radius;
}

}  // namespace minirt
