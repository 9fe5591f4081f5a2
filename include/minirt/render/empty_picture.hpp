#pragma once

#include <optional>
#include <string>

#include "minirt/render/renderer.hpp"

namespace minirt {

/// Why a picture shows almost nothing, as a sentence with no capital or full stop. Nothing if it shows enough. It draws
/// a few tiny pictures to find out.
std::optional<std::string> why_empty(const Renderer& renderer, const Scene& scene, const View& view, Resolution size,
                                     const ElementNamer& name_of);

}  // namespace minirt
