#pragma once

#include <array>
#include <cstdint>
#include <glm/mat3x3.hpp>

#include "minirt/scene/scene.hpp"
#include "render/bvh/bvh.hpp"

// Objects as the kernels read them. Positions stay in double precision until the eye's has been subtracted, so that
// float32 is always spent on what is near the viewer.

namespace minirt {

/// A leaf of the world's tree: the kind of shape, and a place in the array that holds that kind.
struct Primitive {
    static constexpr int index_bits = 27;
    Link link = 0;  ///< Zero is no primitive.

    static Primitive of(std::size_t kind, std::size_t index) {
        return {leaf_bit | static_cast<Link>(kind << index_bits | index)};
    }

    bool operator==(const Primitive&) const = default;
    explicit operator bool() const { return link != 0; }
    std::uint32_t kind() const { return (link & ~leaf_bit) >> index_bits; }
    std::uint32_t index() const { return link & ((1U << index_bits) - 1); }
};

static_assert(std::variant_size_v<Shape> <= leaf_bit >> Primitive::index_bits);

/// A shape's place in the `Shape` variant. GCC 14 cannot call a function here when a template asks for the value.
template <class S, class Shapes = Shape>
inline constexpr std::uint32_t kind_of = 0;
template <class S, class First, class... Rest>
inline constexpr std::uint32_t kind_of<S, std::variant<First, Rest...>> =
    std::is_same_v<S, First> ? 0 : 1 + kind_of<S, std::variant<Rest...>>;

struct Paint {
    glm::vec3 colour;  ///< From 0 to 1.
    std::uint32_t material;
    std::uint32_t object;
};

/// A sphere. There may be millions, so it is kept to one cache line.
struct Ball {
    dvec3 centre;
    double radius;
    Paint paint;
    std::uint64_t turn;  ///< A packed quaternion, which only a pattern needs.

    glm::dmat3 axes() const;
};

/// A triangle as its plane, and three edges within it.
struct Facet {
    dvec3 corner;
    dvec3 normal;
    std::array<glm::vec3, 3> inward;  ///< Unit vectors towards each corner from the opposite edge.
    glm::vec3 heights;                ///< Of each corner above the opposite edge.
    float size;
};

struct PaintedFacet {
    Facet facet;
    Paint paint;
};

/// Any other shape.
struct Posed {
    glm::dmat3 axes;
    Shape shape;
    Paint paint;

    /// For a caller that knows the kind.
    template <class S>
    const S& as() const {
        if (!std::holds_alternative<S>(shape)) __builtin_unreachable();
        return std::get<S>(shape);
    }
};

Facet facet_of(const Triangle& triangle);

void compile(const Object& object, std::uint32_t index, Ball& into);
void compile(const Object& object, std::uint32_t index, PaintedFacet& into);
void compile(const Object& object, std::uint32_t index, Posed& into);

}  // namespace minirt
