#pragma once

#include "render/kernels.hpp"

namespace minirt {

/// How near and how far most of a picture is, from a coarse grid of rays. It ignores the farthest tenth, so that a
/// floor that runs to the horizon does not make all else look near.
std::pair<float, float> distances_in_view(const Kernels& kernels, const RenderContext& context);

}  // namespace minirt
