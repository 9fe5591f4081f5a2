#pragma once

#include <type_traits>

#include "render/kernel/shapes/box.hpp"
#include "render/kernel/shapes/bulb.hpp"
#include "render/kernel/shapes/cone.hpp"
#include "render/kernel/shapes/cylinder.hpp"
#include "render/kernel/shapes/disk.hpp"
#include "render/kernel/shapes/mesh.hpp"
#include "render/kernel/shapes/plane.hpp"
#include "render/kernel/shapes/rectangle.hpp"
#include "render/kernel/shapes/sphere.hpp"
#include "render/kernel/shapes/terrain.hpp"
#include "render/kernel/shapes/torus.hpp"
#include "render/kernel/shapes/triangle.hpp"

// From a primitive to its record and its geometry.

MINIRT_KERNEL_BEGIN

template <class S>
MINIRT_INLINE const auto& record_of(const Solids& solids, Primitive primitive) {
    if constexpr (std::is_same_v<S, Sphere>) {
        return solids.balls[primitive.index()];
    } else if constexpr (std::is_same_v<S, Triangle>) {
        return solids.facets[primitive.index()];
    } else {
        return solids.posed[primitive.index()];
    }
}

template <class S>
MINIRT_INLINE Geometry<S> geometry_of(const World& world, Primitive primitive, const Eye& eye) {
    if constexpr (std::is_same_v<S, Mesh>) {
        return {record_of<S>(world.solids, primitive), eye, world};
    } else {
        return {record_of<S>(world.solids, primitive), eye};
    }
}

/// Returns `use.operator()<S>()`, where S is the wanted kind of shape. The tests compile to one jump.
template <std::size_t kind = 0, class Use>
MINIRT_INLINE auto with_shape(std::size_t wanted, const Use& use) {
    if constexpr (kind + 1 < std::variant_size_v<Shape>) {
        if (wanted != kind) return with_shape<kind + 1>(wanted, use);
    }
    return use.template operator()<std::variant_alternative_t<kind, Shape>>();
}

/// Whether a ray finds the shape by a formula, rather than only by marching.
template <class S>
inline constexpr bool is_solved = std::is_same_v<S, Mesh> || requires {
    &Geometry<S>::hit;
};

MINIRT_KERNEL_END
