#pragma once

#include <vector>

#include "minirt/scene/model_data.hpp"

namespace minirt {

/// For each of a model's materials that transmits, what its faces enclose: `glass_sheet`, `glass_solid` or
/// `glass_unwound`. Files seldom say, and a window that is one sheet must not bend rays as a solid does.
std::vector<int> glass_kinds_of(const ModelData& model);

}  // namespace minirt
