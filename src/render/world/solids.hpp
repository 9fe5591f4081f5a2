#pragma once

#include <vector>

#include "render/bvh/bvh.hpp"
#include "render/world/primitives.hpp"

namespace minirt {

/// A scene's objects, ready to be traced. Each array is in the order of the tree's leaves, so that neighbours in
/// space are neighbours in memory.
class Solids {
  public:
    explicit Solids(const Scene& scene);

    /// Follows a change to one object, or its coming or going.
    void update(const Scene& scene, std::uint32_t index);

    LargeVector<Ball> balls;
    LargeVector<PaintedFacet> facets;
    LargeVector<Posed> posed;

    std::vector<Primitive> planes;  ///< They have no box, so they stay outside the tree.
    Bvh tree;
    dvec3 tree_origin;

  private:
    /// An object keeps its primitive while it is deleted, for when that is undone.
    struct Whereabouts {
        Primitive primitive;
        glm::vec3 inside_box;
    };

    /// Calls `use` with the array that holds this kind of shape.
    template <class Use>
    auto with_array(std::size_t kind, const Use& use);

    void store(Object object, std::uint32_t index, const Scene& scene);
    Primitive allot_primitive(std::size_t kind, std::uint32_t object);
    Aabb note_box(const Object& object, std::uint32_t index, const Scene& scene);
    void build_tree(const Scene& scene);

    LargeVector<Whereabouts> whereabouts_;
};

}  // namespace minirt
