#include "minirt/edit/projection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/trigonometric.hpp>

namespace minirt {

Projection::Projection(const Camera& camera, const dvec2& size)
    : eye_(camera.position),
      axes_(axes_of(camera)),
      size_(size),
      pixel_size_(2 * std::tan(glm::radians(camera.fov / 2)) / size.x) {}

dvec3 Projection::ray(const dvec2& pixel) const {
    const dvec2 offset = (pixel - middle()) * pixel_size_;
    return normalize(along(axes_, {offset.x, -offset.y, 1}));
}

std::optional<dvec2> Projection::pixel_of(const dvec3& point) const {
    const double size = pixel_size_at(point);
    if (!(size > 0)) return std::nullopt;
    return middle() + dvec2(dot(point - eye_, axes_.right), -dot(point - eye_, axes_.up)) / size;
}

// Liang and Barsky, "A new concept and method for line clipping", 1984.
std::optional<std::array<dvec2, 2>> Projection::visible_part(const dvec3& from, const dvec3& to) const {
    const dvec2 slope = middle() * pixel_size_;
    const dvec3& ahead = axes_.forward;
    // The sides meet a little in front of the eye, where every point still has a pixel.
    const dvec3 apex = eye_ + ahead * (1e-4 * distance(from, to));
    double enter = 0;
    double leave = 1;
    for (const dvec3& inwards : {ahead * slope.x + axes_.right, ahead * slope.x - axes_.right,
                                 ahead * slope.y + axes_.up, ahead * slope.y - axes_.up}) {
        const double first = dot(from - apex, inwards);
        const double last = dot(to - apex, inwards);
        if (first < 0 && last < 0) return std::nullopt;
        if (first < 0) enter = std::max(enter, first / (first - last));
        if (last < 0) leave = std::min(leave, first / (first - last));
    }
    const std::optional<dvec2> start = pixel_of(from + (to - from) * enter);
    const std::optional<dvec2> end = pixel_of(from + (to - from) * leave);
    if (enter > leave || !start || !end) return std::nullopt;
    return std::array{*start, *end};
}

double Projection::pixel_size_at(const dvec3& point) const { return dot(point - eye_, axes_.forward) * pixel_size_; }

ViewAxes nearest_world_axes(const ViewAxes& view) {
    // Matching the three together keeps them distinct where the view is diagonal.
    std::array order{0, 1, 2};
    std::array best = order;
    const auto fit = [&](const std::array<int, 3>& axis) {
        return std::abs(view.right[axis[0]]) + std::abs(view.up[axis[1]]) + std::abs(view.forward[axis[2]]);
    };
    while (std::ranges::next_permutation(order).found) {
        if (fit(order) > fit(best)) best = order;
    }
    const auto world_axis = [](const dvec3& direction, int index) {
        dvec3 axis(0);
        axis[index] = std::copysign(1.0, direction[index]);
        return axis;
    };
    return {world_axis(view.right, best[0]), world_axis(view.up, best[1]), world_axis(view.forward, best[2])};
}

}  // namespace minirt
