#pragma once

#include <cstddef>

#include "minirt/scene/scene.hpp"

namespace minirt {

/// Not counting deleted ones.
std::size_t camera_count(const Scene& scene);

/// The scene's camera number `index`, from 0 and skipping deleted ones. Where there is no such camera, one that looks
/// at the objects from far enough to see them all.
Camera start_camera(const Scene& scene, std::size_t index = 0);

/// The middle of the objects: what a camera with no direction looks at.
dvec3 middle_of(const Scene& scene);

}  // namespace minirt
