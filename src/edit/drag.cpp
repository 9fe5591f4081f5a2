#include "minirt/edit/drag.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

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

double snap_step(const Projection& projection, const dvec3& point) {
    return round_step(25 * std::abs(projection.pixel_size_at(point)));
}

dvec3 snapped_offset(const dvec3& offset, const dvec3& point, double step) {
    return mix(round((point + offset) / step) * step - point, dvec3(0), equal(offset, dvec3(0)));
}

double drag_angle(const Projection& projection, const Grip& grip, const dvec2& pixel, bool snaps) {
    // The ring is small, so it is taken to be seen in parallel projection, which has no horizon to get past.
    const dvec3 axis = grip.axis.value_or(world_up);
    const dvec3 sight = grip.point - projection.eye();
    const dvec2 middle = projection.pixel_of(grip.point).value_or(grip.pixel);
    const auto spoke = [&](const dvec2& at) {
        const dvec3 seen = along(projection.axes(), {at.x - middle.x, middle.y - at.y, 0});
        return seen * dot(sight, axis) - sight * dot(seen, axis);
    };
    const dvec3 from = spoke(grip.pixel);
    const dvec3 to = spoke(pixel);
    const double step = snaps ? 15 : 1;
    return std::round(glm::degrees(std::atan2(dot(cross(from, to), axis), dot(from, to))) / step) * step + 0.0;
}

double drag_size(const Projection& projection, const Grip& grip, const dvec2& pixel, double size, bool snaps) {
    const dvec2 middle = projection.pixel_of(grip.point).value_or(grip.pixel);
    const dvec2 lever = grip.pixel - middle;
    if (lever == dvec2(0)) return size;
    const double dragged = size * std::max(dot(pixel - middle, lever) / dot(lever, lever), 0.01);
    const double step = round_step(dragged / (snaps ? 4 : 40));
    return std::round(dragged / step) * step;
}

}  // namespace minirt
