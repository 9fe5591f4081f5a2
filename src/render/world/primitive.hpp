#pragma once

#include <cstdint>
#include <glm/mat3x3.hpp>

#include "minirt/scene/group.hpp"
#include "minirt/scene/shapes.hpp"
#include "render/bvh/node.hpp"

// Objects as the world keeps them. Positions stay in double precision until the render origin has been subtracted, so
// that float32 is always spent on what is near the viewer.

namespace minirt {

/// A shape's place in the `Shape` variant. GCC 14 cannot call a function here when a template asks for the value.
template <class S, class Shapes = Shape>
inline constexpr std::uint32_t shape_index = 0;
template <class S, class First, class... Rest>
inline constexpr std::uint32_t shape_index<S, std::variant<First, Rest...>> =
    std::is_same_v<S, First> ? 0 : 1 + shape_index<S, std::variant<Rest...>>;

/// A leaf of a tree, or one primitive in it: a tag that gives the kind, and an index into that kind's array.
///
/// Spheres and triangles are packed into blocks, several to a leaf. Their tag includes the count, and their index is
/// the first slot. Any other shape is alone in its leaf, and its tag is its `shape_index`.
struct Primitive {
    static constexpr int index_bits = 25;
    static constexpr std::uint32_t instance_tag = shape_index<Mesh>;
    static constexpr std::uint32_t spheres_tag = 16;
    static constexpr std::uint32_t triangles_tag = 32;
    static_assert(std::variant_size_v<Shape> <= spheres_tag);

    NodeRef ref;  ///< Zero is no primitive.

    static constexpr Primitive of(std::uint32_t tag, std::uint32_t index, std::uint32_t count = 1) {
        return {leaf_bit | (tag + count - 1) << index_bits | index};
    }

    bool operator==(const Primitive&) const = default;
    explicit operator bool() const { return ref != 0; }

    std::uint32_t tag() const { return (ref & ~leaf_bit) >> index_bits; }
    std::uint32_t index() const { return ref & ((1U << index_bits) - 1); }
    bool is_spheres() const { return (tag() & spheres_tag) != 0; }
    bool is_triangles() const { return (tag() & triangles_tag) != 0; }
    bool is_instance() const { return tag() == instance_tag; }
    bool is_packed() const { return tag() >= spheres_tag; }

    /// Of a packed leaf.
    std::uint32_t packed_count() const { return tag() % spheres_tag + 1; }
    std::uint32_t count() const { return is_packed() ? packed_count() : 1; }
    Primitive member(std::uint32_t n) const {
        return is_packed() ? of(tag() / spheres_tag * spheres_tag, index() + n) : *this;
    }
};

inline constexpr std::uint32_t no_copy = (1U << 24) - 1;

struct PrimitiveAttributes {
    glm::vec3 colour;  ///< From 0 to 1.
    std::uint32_t material;
    std::uint32_t object;               ///< Its index in the scene. Of two surfaces in one place, the higher is seen.
    std::uint32_t copy : 24 = no_copy;  ///< The outermost copy in its aggregate that draws it.
    MemberRole role : 8 = MemberRole::part;
};

/// There may be millions, so it is kept to one cache line.
struct SphereRecord {
    dvec3 centre;
    double radius;
    PrimitiveAttributes attributes;
    std::uint64_t rotation;  ///< A packed quaternion, which only a pattern needs.

    SphereRecord() = default;
    SphereRecord(const Object& object, const PrimitiveAttributes& given);

    glm::dmat3 axes() const;
};

/// Any shape that is not packed. A square is kept as a rectangle, and a cube as a box.
struct ShapeRecord {
    glm::dmat3 axes;
    Shape shape;
    PrimitiveAttributes attributes;

    ShapeRecord() = default;
    ShapeRecord(const Object& object, const PrimitiveAttributes& given);

    /// The tag of the record that a shape makes.
    static std::uint32_t tag_of(const Shape& shape);

    /// For a caller that knows the kind.
    template <class S>
    const S& as() const {
        if (!std::holds_alternative<S>(shape)) __builtin_unreachable();
        return std::get<S>(shape);
    }
};

/// A copy of an aggregate under an affine transform: a point p of it lies at `position + to_parent * p`.
struct InstanceRecord {
    static constexpr std::uint32_t none = ~0U;
    static constexpr std::uint32_t group_object = ~1U;  ///< Stands for the object of an instance of a group.

    glm::dmat3 to_parent{1};
    dvec3 position{};
    std::uint32_t aggregate = 0;          ///< An index into `Models::aggregates`.
    std::uint32_t vertex_normals = none;  ///< An index into `Models::vertex_normals`, for all the meshes within.
    std::uint32_t palette = none;         ///< An index into `Models::palettes`, likewise.
    PrimitiveAttributes attributes{};
    bool overrides_attributes = true;  ///< Otherwise its primitives keep their own colours and materials.
    glm::dmat3 to_local{1};            ///< The inverse of `to_parent`, which the aggregate fills in.
    float stretch = 1;                 ///< The longest column of `to_parent`, likewise.

    bool is_of_group() const { return attributes.object == group_object; }
};

/// Tells apart the places of one aggregate in the world, by the instances that lead there. The root's is zero.
inline std::uint32_t space_id(std::uint32_t parent, std::uint32_t instance) {
    return parent * 0x9E3779B1U + instance + 1;
}

/// The fields of packed spheres: what traversal needs, in float32, from the tree's origin.
namespace sphere_row {
inline constexpr int centre = 0;
inline constexpr int radius = 3;
inline constexpr int id = 4;  ///< The object's index, and its material's `traversal_features`.
inline constexpr int count = 5;
}  // namespace sphere_row

/// The fields of packed triangles, in float32, from the tree's origin.
namespace triangle_row {
inline constexpr int a = 0;
inline constexpr int ab = 3;
inline constexpr int ac = 6;
inline constexpr int size = 9;  ///< The longest edge.
inline constexpr int id = 10;   ///< The object's or the face's index, and its material's `traversal_features`.
inline constexpr int count = 11;
}  // namespace triangle_row

/// What only shading needs of packed triangles.
namespace attribute_row {
inline constexpr int colour = 0;  ///< 0x00RRGGBB.
inline constexpr int material = 1;
inline constexpr int count = 2;
}  // namespace attribute_row

}  // namespace minirt
