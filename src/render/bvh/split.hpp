#pragma once

#include <span>
#include <utility>

#include "render/bvh/aabb.hpp"

namespace minirt {

/// Primitives that lie together, on their way to becoming one child of a node.
struct BuildRecord {
    std::span<PrimRef> primitives;
    Aabb box;  ///< Of a sample of a large record, as is `centres`: both only guide the splitting.
    Aabb centres;

    BuildRecord() = default;
    explicit BuildRecord(std::span<PrimRef> members);

    std::size_t size() const { return primitives.size(); }
};

/// Reorders two or more primitives into two records, neither empty, by the surface area heuristic. A leaf costs the
/// same with any number of primitives up to `leaf_size`, which is a power of two.
/// Wald, "On fast construction of SAH-based bounding volume hierarchies", 2007.
std::pair<BuildRecord, BuildRecord> split(const BuildRecord& record, int leaf_size);

}  // namespace minirt
