#pragma once

#include <span>
#include <vector>

#include "minirt/scene/assets.hpp"
#include "minirt/scene/transform.hpp"
#include "render/bvh/bvh.hpp"
#include "render/world/primitive.hpp"
#include "render/world/records.hpp"

namespace minirt {

/// Primitives and the tree over them: the scene's objects, a model's instances or a mesh's faces. Each array is in the
/// order of the tree's leaves, so that neighbours in space are neighbours in memory.
struct Aggregate {
    /// `width` is that of the tree and the blocks.
    explicit Aggregate(int width);

    Bvh bvh;
    dvec3 bvh_origin{};             ///< The tree's boxes and the blocks are measured from here.
    std::vector<Primitive> planes;  ///< And instances that hold one. They have no box, so they stay outside the tree.
    std::size_t primitive_count = 0;

    Blocks sphere_blocks;
    LargeVector<SphereRecord> spheres;  ///< By slot.
    Blocks triangles;
    Blocks triangle_attributes;  ///< By slot. Empty in a mesh.
    LargeVector<ShapeRecord> shapes;
    std::vector<InstanceRecord> instances;

    const TriangleMesh* mesh = nullptr;  ///< Set if the triangles are this mesh's faces.
    double mesh_scale = 1;               ///< The mesh's positions are multiplied by this, to bring its size near 1.
    std::uint32_t mesh_index = 0;        ///< Among its model's meshes.
    bool is_model = false;               ///< It holds only instances of meshes, which all belong to one object.
    uint features = 0;                   ///< Of the materials of all its primitives, at least.

    bool is_group = false;  ///< It holds a group's members, which are objects of their own.
    bool has_cutters = false;
    std::vector<Primitive> clips;      ///< Those of its primitives that have that role.
    std::optional<Bounds> cut_bounds;  ///< With cutters, the box around what they leave, if it has one.

    bool is_unbounded() const { return has_cutters ? !cut_bounds : !planes.empty(); }

    /// Of one primitive. A mesh's face has no colour, the file's index of its material, and its own as the object.
    PrimitiveAttributes attributes_of(Primitive primitive) const;

    /// Reserves room for a leaf of `count` primitives. It has no memory until `commit`.
    Primitive allocate(std::uint32_t tag, std::uint32_t count);
    void commit();

    /// These fill one primitive, and may run on several threads at once.
    void store(Primitive primitive, const Object& object, const PrimitiveAttributes& attributes);
    void store(Primitive primitive, const Triangle& triangle, std::uint32_t id) {
        store_triangle(primitive.index(), triangle.a - bvh_origin, triangle.b - bvh_origin, triangle.c - bvh_origin,
                       id);
    }
    void store(Primitive primitive, const InstanceRecord& instance);

    /// Starts to fetch the memory that `store` will write. GCC would drop a call that is not inlined.
    [[gnu::always_inline]] void prefetch(Primitive primitive) const {
        const std::uint32_t index = primitive.index();
        if (primitive.is_spheres()) {
            __builtin_prefetch(&spheres[index], 1);
            sphere_blocks.prefetch(index);
        } else if (primitive.is_triangles()) {
            triangles.prefetch(index);
            triangle_attributes.prefetch(index);
        }
    }

    /// Copies a material's `traversal_features` to where traversal finds them.
    void set_features(Primitive primitive, uint material_features);

    /// Makes one primitive of a packed leaf impossible to hit.
    void erase(Primitive primitive);

  private:
    void store_triangle(std::uint32_t slot, glm::vec3 a, glm::vec3 b, glm::vec3 c, std::uint32_t id);
    void store_triangle_attributes(std::uint32_t slot, const PrimitiveAttributes& attributes);

    std::uint32_t shape_count_ = 0;
    std::uint32_t instance_count_ = 0;
};

/// The box around an instance of an aggregate that has one.
Bounds bounds_of(const Transform& transform, const Aggregate& child);

/// A tree over instances of some of `children`.
Aggregate aggregate_of(std::span<const InstanceRecord> instances, std::span<const Aggregate> children, int width);

}  // namespace minirt
