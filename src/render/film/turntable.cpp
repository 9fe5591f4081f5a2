#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <glm/vector_relational.hpp>

#include "minirt/render/film_file.hpp"
#include "minirt/scene/groups.hpp"

namespace minirt {
namespace {

/// Whether the box is something for the camera to circle: outside it, and with its middle near the picture's.
bool is_subject(const std::optional<Bounds>& box, const Camera& camera) {
    if (!box || (all(lessThan(box->low, camera.position)) && all(lessThan(camera.position, box->high)))) return false;
    const dvec3 towards = box->centre() - camera.position;
    return dot(towards, normalize(camera.direction)) > length(towards) * std::cos(glm::radians(camera.fov / 6));
}

/// What was hit and the groups that hold it, outermost first.
std::vector<Id> holders_of(const Scene& scene, const Pick& hit) {
    std::vector<Id> ids;
    for (std::optional<Id> id = hit.copy.value_or(hit.id); id; id = parent_of(scene, *id)) ids.insert(ids.begin(), *id);
    return ids;
}

}  // namespace

dvec3 point_of_interest(const Renderer& renderer, const Scene& scene, const Camera& camera) {
    const std::optional<Pick> hit = renderer.pick(camera.position, camera.direction);
    if (hit && bounds_of(scene, hit->copy.value_or(hit->id))) {
        for (const Id id : holders_of(scene, *hit)) {
            if (const std::optional<Bounds> box = bounds_of(scene, id); is_subject(box, camera)) return box->centre();
        }
        return hit->point;
    }
    // It sees a plane or the sky, perhaps between the objects or through a hole in one.
    const std::optional<Bounds> all = bounds_of(scene);
    if (is_subject(all, camera)) return all->centre();
    if (hit) return hit->point;
    const dvec3 ahead = normalize(camera.direction);
    return camera.position + ahead * (all ? std::max(dot(all->centre() - camera.position, ahead), 0.0) : 0);
}

Camera turned(Camera camera, const Turntable& turntable, double time) {
    const double angle = glm::two_pi<double>() * std::fmod(time / turntable.seconds, 1);
    if (angle == 0) return camera;
    const glm::dquat turn = angleAxis(angle, world_up);
    const dvec3 pivot = turntable.pivot.value_or(camera.position);
    const dvec3 right = turn * axes_of(camera.direction).right;
    camera.position = pivot + turn * (camera.position - pivot);
    camera.direction = turn * camera.direction;
    // A camera that looks straight down keeps its direction, and must roll instead.
    const ViewAxes axes = axes_of(camera.direction);
    const double roll = glm::degrees(std::atan2(-dot(right, axes.up), dot(right, axes.right)));
    if (std::abs(roll) > 1e-9) camera.roll += roll;
    return camera;
}

}  // namespace minirt
