#pragma once

#include <cstdint>
#include <vector>

#include "minirt/scene/scene.hpp"

namespace minirt {

struct GroupOrder {
    std::vector<Id> circular;          ///< Groups and copies without which no group would be inside itself.
    std::vector<std::uint32_t> nodes;  ///< Of the hierarchy. Without those lines, each comes before all that it draws.
};

/// A topological sort, by a depth-first search whose stack is on the heap: a file's groups may nest to any depth.
GroupOrder sort_groups(const Scene& scene);

}  // namespace minirt
