#pragma once

#include <memory>

#include "render/bvh/bvh.hpp"
#include "render/world/primitives.hpp"

namespace minirt {

/// A mesh's triangles in the mesh's own space, so that one tree serves every copy wherever it is moved.
struct ModelTree {
    explicit ModelTree(const TriangleMesh& mesh);

    struct Face {
        Facet facet;
        std::uint32_t triangle;  ///< An index into the mesh's triangles.
    };

    LargeVector<Face> faces;  ///< A leaf is `leaf_bit` and an index into these.
    Bvh tree;
    dvec3 tree_origin;
};

}  // namespace minirt
