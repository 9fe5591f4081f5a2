#pragma once

#include <span>
#include <utility>

#include "render/bvh/bvh.hpp"

namespace minirt {

/// Items that lie together, on their way to becoming one child of a node.
struct Group {
    std::span<Bvh::Item> items;
    Aabb box;  ///< Of a sample of a large group, as is `centres`: both only guide the splitting.
    Aabb centres;

    Group() = default;
    explicit Group(std::span<Bvh::Item> members);
};

/// Reorders a group of two or more into two groups, neither empty, by the surface area heuristic.
/// Wald, "On fast construction of SAH-based bounding volume hierarchies", 2007.
std::pair<Group, Group> split(const Group& group);

}  // namespace minirt
