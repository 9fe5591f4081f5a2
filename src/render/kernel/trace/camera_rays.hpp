#pragma once

#include "render/kernel/shade/sampling.hpp"
#include "render/kernel/trace/in_the_way.hpp"
#include "render/kernel/trace/pixel_grid.hpp"
#include "render/kernel/trace/search.hpp"

MINIRT_KERNEL_BEGIN

/// For the bundle whose top left pixel is `corner`. It has no `start` if it sees no leaf.
MINIRT_STAGE void trace_from_eye(const Pass& pass, glm::ivec2 corner, const HeadStart* start, Bundle& rays,
                                 Hits& hits) {
    const Frame& frame = pass.frame;
    const PixelGrid grid(pass, corner, bundle_side);
    if (!rays.from_eye) rays = {.from_eye = true};
    const Search search(frame, NearestHit{rays, hits, frame.world});
    if (const PlaneInView* seen = frame.marches() ? nullptr : grid.only_plane_in_view(frame)) {
        const Posed& record = frame.world.solids.posed[seen->plane.index()];
        const Geometry<Plane> plane(record, frame.eye);
        const Int link = seen->plane.link;
        const Int object = record.paint.object;
        for (int i = 0; i < bundle_size; i += lanes) {
            const Vec3 way = grid[i];
            const Float squared = squared_length(way);
            const Float inverse = inverse_sqrt(squared);
            rays.direction.set(i, way * inverse);
            rays.limit.set(i, plane.height / dot(way, plane.up) * squared * inverse);
            hits.primitive.set(i, link);
            hits.object.set(i, object);
        }
    } else {
        for (int i = 0; i < bundle_size; i += lanes) {
            rays.direction.set(i, unit(grid[i]));
            rays.limit.set(i, far_away);
        }
        forget_hits(frame, rays, hits);
        grid.for_each_plane_in_view(frame, [&](const PlaneInView& plane) { search.meet_plane(plane.plane); });
    }
    if (start == nullptr) return;
    Shafts shafts(grid.outline(), frame.eye_in_tree);
    search.meet_tree(shafts, all_sixteen, *start);
}

/// Each ray starts somewhere on the lens, and meets the pinhole's ray where the picture is in focus.
MINIRT_STAGE void trace_from_lens(const Pass& pass, glm::ivec2 corner, const Ints& pixels, Bundle& rays, Hits& hits) {
    const Frame& frame = pass.frame;
    const PixelGrid grid(pass, corner, bundle_side);
    rays.from_eye = false;
    const Draw draw(pass, Draw::Use::lens);
    const float spread = frame.lens_radius / frame.eye.pixel;
    const auto focus = static_cast<float>(frame.view.camera.focus);
    for (int i = 0; i < bundle_size; i += lanes) {
        const auto [u, v] = draw.in_disk(pixels[i]);
        const Vec3 origin = (Vec3(frame.right) * u + Vec3(frame.down) * v) * spread;
        rays.set(i, {origin, unit(grid[i] * focus - origin), frame.lens_radius, far_away});
    }

    find_hits(frame, {rays, hits, frame.world}, Hub::at({}));
}

MINIRT_KERNEL_END
