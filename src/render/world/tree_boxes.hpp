#pragma once

#include "minirt/render/probe.hpp"
#include "render/world/world.hpp"

namespace minirt {

/// See `Renderer::tree_boxes`.
std::vector<TreeBox> tree_boxes_of(const World& world, int level, std::size_t most);

}  // namespace minirt
