#pragma once

#include "render/world/items.hpp"

namespace minirt {

/// Whether the box of a primitive of glass overlaps that of any other in its aggregate.
bool overlaps_other_glass(const ItemCompiler& compiler, const Aggregate& aggregate, Primitive own,
                          const Bounds& bounds);

}  // namespace minirt
