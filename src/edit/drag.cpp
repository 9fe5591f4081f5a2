#include "minirt/edit/drag.hpp"

#include <glm/common.hpp>

#include "minirt/edit/steps.hpp"

namespace minirt {

std::optional<dvec3> drag_offset(const Projection& projection, const Grip& grip, const dvec2& pixel) {
    const dvec3 sight = grip.point - projection.eye();
    const dvec3 normal =
        grip.axis ? sight - *grip.axis * dot(sight, *grip.axis) : nearest_world_axes(projection.axes()).forward;
    const auto on_plane = [&](const dvec2& at) -> std::optional<dvec3> {
        const dvec3 ray = projection.ray(at);
        const double distance = dot(sight, normal) / dot(ray, normal);
        return distance > 0 && distance < 100 * length(sight) ? std::optional(ray * distance) : std::nullopt;
    };
    const std::optional<dvec3> from = on_plane(grip.pixel);
    const std::optional<dvec3> to = on_plane(pixel);
    const double pixel_size = projection.pixel_size_at(grip.point);
    if (!from || !to || pixel_size <= 0) return std::nullopt;
    const dvec3 offset = grip.axis ? *grip.axis * dot(*to - *from, *grip.axis) : *to - *from;
    const double grain = round_step(2 * pixel_size);
    return round(offset / grain) * grain;
}

}  // namespace minirt
