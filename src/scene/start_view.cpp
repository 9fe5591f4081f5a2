#include "minirt/scene/start_view.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "minirt/scene/groups.hpp"

namespace minirt {
namespace {

/// The box around the objects; with only planes, a small one at the first plane's point.
Bounds subject_of(const Scene& scene) {
    if (const std::optional<Bounds> bounds = bounds_of(scene)) return *bounds;
    for (const Id id : ids_of(scene, Id::Kind::object)) {
        const Membership membership = membership_of(scene, id);
        if (membership.is_hidden || membership.role != MemberRole::part) continue;
        const dvec3 point = to_scene(scene, id)(position_of(scene.objects[id.index]->shape));
        return {point - 2.0, point + 2.0};
    }
    return {dvec3(-2), dvec3(2)};
}

/// From the front and a little above, so that the sphere around the objects fits the picture's shorter side.
Camera overview_of(const Scene& scene) {
    Camera camera{.direction = {0, -0.28, -0.96}};
    const Bounds subject = subject_of(scene);
    const Resolution size = scene.resolution.value_or(Resolution{});
    const double shorter = std::min(1.0, static_cast<double>(size.height) / size.width);
    const double half_angle = std::atan(std::tan(glm::radians(camera.fov / 2)) * shorter);
    const double radius = length(subject.size()) / 2;
    camera.position = subject.centre() - camera.direction * ((radius > 0 ? radius : 1) / std::sin(half_angle));
    return camera;
}

}  // namespace

std::size_t camera_count(const Scene& scene) {
    return static_cast<std::size_t>(std::ranges::count_if(scene.cameras, [](const auto& c) { return c.has_value(); }));
}

Camera start_camera(const Scene& scene, std::size_t index) {
    for (const std::optional<Camera>& camera : scene.cameras) {
        if (camera && index-- == 0) return *camera;
    }
    return overview_of(scene);
}

dvec3 middle_of(const Scene& scene) { return subject_of(scene).centre(); }

}  // namespace minirt
