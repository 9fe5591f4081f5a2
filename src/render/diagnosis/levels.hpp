#pragma once

#include <algorithm>
#include <cstdlib>

#include "minirt/render/comparison.hpp"

namespace minirt {

/// Red, green and blue, from 0 to 255.
inline glm::ivec3 channels_of(Pixel pixel) { return {pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255}; }

/// In the channel that differs most.
inline int level_difference(Pixel a, Pixel b) {
    const glm::ivec3 apart = channels_of(a) - channels_of(b);
    return std::max({std::abs(apart.r), std::abs(apart.g), std::abs(apart.b)});
}

inline bool is_alike(Pixel a, Pixel b) { return level_difference(a, b) <= tolerated_levels; }

}  // namespace minirt
