#include "minirt/edit/flight.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "minirt/scene/limits.hpp"

namespace minirt {

void fly(Camera& camera, const dvec3& offset) { camera.position += along(axes_of(camera), offset); }

void look(Camera& camera, const dvec2& turn) {
    // At exactly 90 degrees the format's rule would choose another `right`, and the picture would jump round.
    constexpr double steepest = glm::radians(89.9);
    const ViewAxes level = axes_of(camera.direction);
    const dvec3 towards = along(axes_of(camera), dvec3(glm::radians(turn), 0));
    const double yaw = dot(towards, level.right);
    const double pitch_before = std::asin(std::clamp(level.forward.y, -1.0, 1.0));
    const double pitch = std::clamp(pitch_before + dot(towards, level.up), -steepest, steepest);
    const dvec3 heading = std::cos(yaw) * cross(world_up, level.right) + std::sin(yaw) * level.right;
    camera.direction = std::cos(pitch) * heading + std::sin(pitch) * world_up;
}

void orbit(Camera& camera, const dvec3& pivot, const dvec2& turn) {
    const ViewAxes before = axes_of(camera);
    const dvec3 seen = (pivot - camera.position) * glm::dmat3(before.right, before.up, before.forward);
    look(camera, turn);
    camera.position = pivot - along(axes_of(camera), seen);
}

void dolly(Camera& camera, const dvec3& point, double notches) {
    const dvec3 offset = (camera.position - point) * std::pow(0.85, std::clamp(notches, -20.0, 20.0));
    const bool is_usable = length(offset) > 1e-9 * (1e-3 + length(point)) && length(offset) < limits::magnitude / 1e3;
    if (is_usable) camera.position = point + offset;
}

void look_along(Camera& camera, const dvec3& axis, const dvec3& point, double distance) {
    camera.direction = axis.y == 0 ? axis : dvec3(0, 0, -1);
    camera.roll = 0;
    if (axis.y != 0) look(camera, {0, 90 * axis.y});
    camera.position = point - camera.direction * distance;
}

void zoom(Camera& camera, double notches) {
    const double half_width = std::tan(glm::radians(camera.fov / 2)) * std::pow(0.92, notches);
    camera.fov =
        std::clamp(2 * glm::degrees(std::atan(half_width)), std::min(camera.fov, 1.0), std::max(camera.fov, 170.0));
}

void frame(Camera& camera, const Bounds& bounds, double aspect) {
    const double half_angle = std::atan(std::tan(glm::radians(camera.fov / 2)) / std::max(aspect, 1.0));
    const double radius = length(bounds.size()) / 2;
    camera.position = bounds.centre() - normalize(camera.direction) * (radius / std::sin(half_angle));
}

}  // namespace minirt
