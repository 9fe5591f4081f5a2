#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace minirt {

using glm::dvec3;

/// Red, green and blue from 0 to 255, as a file gives them.
using Colour = glm::vec3;

inline const Colour white{255, 255, 255};
inline const dvec3 world_up{0, 1, 0};

}  // namespace minirt
