#include "minirt/scene/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

namespace minirt {

ViewAxes axes_of(const dvec3& direction) {
    const dvec3 forward = normalize(direction);
    const bool vertical = std::max(std::abs(forward.x), std::abs(forward.z)) < 1e-6;
    const dvec3 right = normalize(cross(forward, vertical ? dvec3(1, 0, 0) : world_up));
    return {right, cross(right, forward), forward};
}

ViewAxes axes_of(const Camera& camera) {
    const ViewAxes level = axes_of(camera.direction);
    const double cosine = std::cos(glm::radians(camera.roll));
    const double sine = std::sin(glm::radians(camera.roll));
    const dvec3 right = cosine * level.right - sine * level.up;
    return {camera.left_handed ? -right : right, cosine * level.up + sine * level.right, level.forward};
}

}  // namespace minirt
