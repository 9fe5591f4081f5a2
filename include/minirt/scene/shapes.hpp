#pragma once

#include <cstdint>
#include <variant>

#include "minirt/scene/vectors.hpp"

// A `position` is the shape's centre unless it says otherwise. An `axis` is a flat shape's normal; it has any
// length but zero, so that it stays as the file gives it. A shape with a size of zero is kept but not drawn.

namespace minirt {

struct Sphere {
    dvec3 position{};
    double diameter = 1;
    dvec3 axis = world_up;
    bool operator==(const Sphere&) const = default;
};

struct Plane {
    dvec3 position{};
    dvec3 axis = world_up;
    bool operator==(const Plane&) const = default;
};

struct Cylinder {
    dvec3 position{};
    dvec3 axis = world_up;
    double diameter = 1;
    double height = 1;
    bool caps = true;
    double round = 0;  ///< The radius of its edges.
    bool operator==(const Cylinder&) const = default;
};

struct Square {
    dvec3 position{};
    dvec3 axis = world_up;
    double side = 1;
    bool operator==(const Square&) const = default;
};

struct Triangle {
    dvec3 a{0, 0, 0};
    dvec3 b{1, 0, 0};
    dvec3 c{0, 1, 0};
    bool operator==(const Triangle&) const = default;
};

struct Cone {
    dvec3 position{};      ///< The apex.
    dvec3 axis{0, -1, 0};  ///< From the apex to the base.
    double diameter = 1;
    double height = 1;
    double top = 0;  ///< The diameter at the apex's end.
    bool caps = true;
    bool operator==(const Cone&) const = default;
};

struct Disk {
    dvec3 position{};
    dvec3 axis = world_up;
    double diameter = 1;
    bool operator==(const Disk&) const = default;
};

struct Cube {
    dvec3 position{};
    dvec3 axis = world_up;
    double side = 1;
    double round = 0;
    bool operator==(const Cube&) const = default;
};

struct Rectangle {
    dvec3 position{};
    dvec3 axis = world_up;
    double width = 1;
    double height = 1;
    bool operator==(const Rectangle&) const = default;
};

struct Box {
    dvec3 position{};
    dvec3 axis = world_up;
    double width = 1;
    double height = 1;
    double depth = 1;
    double round = 0;
    bool operator==(const Box&) const = default;
};

/// A `mesh` line, or a `model` line.
struct Mesh {
    dvec3 position{};  ///< Where the model's origin goes.
    dvec3 axis = world_up;
    double scale = 1;
    std::uint32_t model = 0;          ///< An index into `Scene::models`.
    bool has_file_materials = false;  ///< A `model` line: the object's colour is unused.
    double smooth = 30;  ///< Degrees. Where the model gives no normals, edges up to this angle are smoothed.
    bool operator==(const Mesh&) const = default;
};

struct Torus {
    dvec3 position{};
    dvec3 axis = world_up;
    double diameter = 1;
    double thickness = 0.25;
    bool operator==(const Torus&) const = default;
};

struct Bulb {
    dvec3 position{};
    dvec3 axis = world_up;
    double diameter = 1;
    double power = 8;
    bool operator==(const Bulb&) const = default;
};

/// The land lies within `height / 2` above and below its position.
struct Terrain {
    dvec3 position{};
    double width = 10;
    double height = 2;
    int seed = 1;
    int octaves = 8;
    Colour peak = white;
    bool operator==(const Terrain&) const = default;
};

using Shape = std::variant<Sphere, Plane, Cylinder, Square, Triangle, Cone, Disk, Cube, Rectangle, Box, Mesh, Torus,
                           Bulb, Terrain>;

/// A shape with its look.
struct Object {
    Shape shape;
    Colour colour{200, 200, 200};
    std::uint32_t material = 0;  ///< An index into `Scene::materials`.
    double spin = 0;             ///< Degrees about the shape's axis, by the right-hand rule.
    bool operator==(const Object&) const = default;
};

}  // namespace minirt
