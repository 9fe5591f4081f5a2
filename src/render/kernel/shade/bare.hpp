#pragma once

#include "render/kernel/shade/sky.hpp"
#include "render/kernel/shapes/plane.hpp"
#include "render/kernel/trace/in_the_way.hpp"
#include "render/kernel/trace/pixel_grid.hpp"

// Much of most pictures is bare sky, or bare wall in full light. Such a bundle needs no stages: it is coloured in one
// loop that keeps everything in registers.

MINIRT_KERNEL_BEGIN

MINIRT_INLINE void colour_bare_sky(const Frame& frame, const PixelGrid& grid, Vectors& colours) {
    const Backdrop sky = frame.backdrop;
    const bool even = sky.kind == Sky::Kind::gradient && sky.panorama == nullptr && sky.horizon == sky.zenith;
    for (int i = 0; i < bundle_size; i += lanes)
        colours.set(i, even ? Vec3(sky.horizon) : sky_colour(sky, unit(grid[i]), frame.eye.pixel));
}

/// The ray d meets the plane at d / w, where w = d . normal / height. So the way from there to the light, scaled by w,
/// is light * w - d, which like w changes evenly across the picture; and the cosine is the light's height over its
/// length.
MINIRT_INLINE void add_point_light(const PixelGrid& grid, const Flat& plane, const glm::vec3& light,
                                   const glm::vec3& returned, Vectors& colours) {
    const glm::vec3 scaled = plane.up / plane.height;
    const float above = std::max(std::abs(plane.height) * (1 - glm::dot(light, scaled)), 0.0F);
    const PixelGrid ways = grid.mapped([&](const glm::vec3& d) { return light * glm::dot(d, scaled) - d; });
    const PixelGrid heights = grid.mapped([&](const glm::vec3& d) { return glm::vec3(above * glm::dot(d, scaled)); });
    const Vec3 colour = returned;
    for (int i = 0; i < bundle_size; i += lanes) {
        colours.set(i, colours[i] + colour * (heights[i].x * rough_inverse_sqrt(squared_length(ways[i]))));
    }
}

/// Returns false if the plane is not plain, or if a light is not simple or might be blocked.
MINIRT_INLINE bool colour_bare_plane(const Frame& frame, const PixelGrid& grid, const Posed& record, Vectors& colours) {
    if (!frame.world.finishes[record.paint.material].plain || frame.backdrop.fog > 0) return false;
    const Geometry<Plane> plane(record, frame.eye);
    const auto on_plane = [&](const Vec3& direction) { return direction * (plane.height / dot(direction, plane.up)); };

    Boxes corners{Vec3(far_away), Vec3(-far_away)};
    for (std::uint32_t first = 0; first < 4; first += lanes) {
        const Int corner = lane_numbers() + first;
        const Vec3 point = on_plane(grid.through(to_float(corner & 1U) * 15.0F, to_float(corner & 2U) * 7.5F));
        corners = {min(corners.low, point), max(corners.high, point)};
    }
    const glm::vec3 low = lowest(corners.low);
    const glm::vec3 high = highest(corners.high);
    for (const FrameLight& light : frame.lights) {
        if (light.is_spot || light.falloff > 0 || !light.blockers_in_view.empty()) return false;
        if (might_be_shaded(frame, light, low, high)) return false;
    }

    glm::vec3 even = frame.ambient;
    for (const FrameLight& light : frame.lights) {
        if (light.is_sun)
            even += light.power * std::max(-std::copysign(1.0F, plane.height) * glm::dot(light.place, plane.up), 0.0F);
    }
    const Vec3 base = record.paint.colour * even;
    for (int i = 0; i < bundle_size; i += lanes) colours.set(i, base);
    for (const FrameLight& light : frame.lights) {
        if (!light.is_sun) add_point_light(grid, plane, light.place, record.paint.colour * light.power, colours);
    }
    return true;
}

/// For a bundle with no leaf in view. Returns false if it is not bare.
MINIRT_STAGE bool colour_if_bare(const Frame& frame, const PixelGrid& grid, Vectors& colours) {
    if (const PlaneInView* seen = grid.only_plane_in_view(frame)) {
        const Posed& plane = frame.world.solids.posed[seen->plane.index()];
        return frame.view.marked != plane.paint.object && colour_bare_plane(frame, grid, plane, colours);
    }
    if (std::ranges::any_of(frame.planes, [&](const PlaneInView& plane) { return grid.nearness(plane, 1) >= 0; }))
        return false;
    colour_bare_sky(frame, grid, colours);
    return true;
}

MINIRT_KERNEL_END
