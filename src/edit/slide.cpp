#include "minirt/edit/slide.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "minirt/edit/drag.hpp"
#include "minirt/edit/steps.hpp"

namespace minirt {
namespace {

/// The sine of the shallowest angle at which a surface can be aimed at.
constexpr double shallowest_view = 0.08;

/// How many times its first distance from the eye a thing may be dragged to.
constexpr double farthest_slide = 20;
constexpr int most_obstacles = 16;

int steepest_axis(const dvec3& normal) {
    const dvec3 size = abs(normal);
    return size.x > std::max(size.y, size.z) ? 0 : 1 + static_cast<int>(size.z > size.y);
}

/// Rounds two coordinates to multiples of `step`, and chooses the third to stay in the same plane.
dvec3 rounded_in_plane(const dvec3& point, const dvec3& normal, double step) {
    const int steepest = steepest_axis(normal);
    dvec3 result = round(point / step) * step;
    result[steepest] += dot(point - result, normal) / normal[steepest];
    return result;
}

}  // namespace

std::optional<Slide> Slide::begin(const Arrangement& thing, const RayCast& cast, const Projection& projection,
                                  const dvec2& pixel) {
    const std::optional<Bounds> bounds = thing.bounds();
    const std::optional<Contact> contact = contact_of(thing, cast, projection.eye());
    if (!bounds || !contact || contact->gap > length(bounds->size())) return std::nullopt;
    Slide slide;
    slide.start_ = *contact;
    slide.middle_ = bounds->centre();
    slide.ignored_ = thing.ids();
    SurfacePoint& foot = slide.start_.surface;
    foot.point = slide.middle_ - foot.normal * dot(slide.middle_ - foot.point, foot.normal);
    const std::optional<dvec2> seen = projection.pixel_of(foot.point);
    if (!seen || dot(normalize(projection.eye() - foot.point), foot.normal) < shallowest_view) return std::nullopt;
    slide.pointer_to_foot_ = *seen - pixel;
    slide.look_past_obstacles(cast, projection.eye(), 0.05 * length(bounds->size()));
    return slide;
}

std::optional<Changes> Slide::to(const Arrangement& thing, const RayCast& cast, const Projection& projection,
                                 const dvec2& pixel, bool snaps) const {
    std::optional<SurfacePoint> foot = surface_along(cast, projection.eye(), projection.ray(pixel + pointer_to_foot_));
    if (!foot) return std::nullopt;
    if (snaps) foot = snapped(thing.editor(), cast, *foot, snap_step(projection, start_.surface.point));
    dvec3 offset = foot->point + foot->normal * (depth_towards(thing, foot->normal) + start_.gap) - middle_;
    if (!snaps) offset = rounded_in_plane(offset, foot->normal, round_step(2 * projection.pixel_size_at(foot->point)));
    return thing.moved(offset, 4e-6 * distance(foot->point, projection.eye()));
}

void Slide::look_past_obstacles(const RayCast& cast, const dvec3& eye, double margin) {
    const dvec3 sight = start_.surface.point - eye;
    for (int count = 0; count < most_obstacles; ++count) {
        const std::optional<SurfacePoint> hit = cast(eye, normalize(sight), ignored_);
        if (hit && distance(hit->point, start_.surface.point) < margin) return;
        if (!hit || hit->id == start_.surface.id || distance(hit->point, eye) > length(sight)) break;
        ignored_.insert(std::ranges::upper_bound(ignored_, hit->id), hit->id);
    }
    keeps_to_plane_ = true;
}

std::optional<SurfacePoint> Slide::surface_along(const RayCast& cast, const dvec3& eye, const dvec3& ray) const {
    const SurfacePoint& first = start_.surface;
    const double farthest = farthest_slide * distance(first.point, eye);
    const std::optional<SurfacePoint> hit = keeps_to_plane_ ? std::nullopt : cast(eye, ray, ignored_);
    if (hit && distance(hit->point, eye) < farthest) return hit;
    // Past the edge of everything, it goes on in the plane that it began in.
    const double reach = dot(first.point - eye, first.normal) / dot(ray, first.normal);
    if (!(reach > 0 && reach < farthest)) return std::nullopt;
    return SurfacePoint{first.id, eye + ray * reach, first.normal};
}

SurfacePoint Slide::snapped(const Editor& editor, const RayCast& cast, SurfacePoint surface, double step) const {
    const Arrangement object(editor, {&surface.id, 1});
    const std::optional<Bounds> bounds = object.bounds();
    const Transform grid = bounds ? Transform{object.axes(), bounds->centre()} : Transform{};
    const dvec3 normal = surface.normal * grid.linear;
    surface.point = grid(rounded_in_plane(grid.inverse()(surface.point), normal, step));
    // Where the surface is curved, that point is just off it, and the normal there is another.
    const int axis = steepest_axis(normal);
    const dvec3 inwards = grid.linear[axis] * -std::copysign(1.0, normal[axis]);
    const std::optional<SurfacePoint> hit = cast(surface.point - inwards * step, inwards, ignored_);
    return hit && hit->id == surface.id && distance(hit->point, surface.point) < step / 2 ? *hit : surface;
}

}  // namespace minirt
