#pragma once

// The passes that describe what the camera sees, rather than its light: depth, alpha, albedo and normal.

#include "render/kernel/integrator/path/bounce_stage.hpp"

KERNEL_NAMESPACE_BEGIN

/// For the camera's rays. A shadow catcher is not part of the picture, so it adds no alpha.
KERNEL_NOINLINE void add_depth_and_alpha(const PathStep& step, const Hits& hits, const RayMask& on_catcher) {
    const float start = step.render().origin.eye_distance;
    FloatColumn values;
    for (int i = 0; i < stream_size; i += lanes)
        values.set(i, select(hits.primitive[i] != 0U, step.paths.rays.t_max[i] + start, 0));
    step.film.add(pass_depth, values);
    if (!step.render().view.is_transparent) return;
    for (int i = 0; i < stream_size; i += lanes)
        values.set(i, select(hits.primitive[i] != 0U && !on_catcher[i], 1.0F, 0.0F));
    step.film.add(pass_alpha, values);
}

/// The rays that `wants_guides`. It must be called before the misses become inactive.
KERNEL RayMask rays_wanting_guides(const BounceStream& paths) {
    RayMask wanting;
    for (int i = 0; i < paths.rays.size; i += lanes)
        wanting.add(i, bits_of(paths.rays.is_active(i) && paths.has(i, wants_guides)));
    return wanting;
}

/// `still_wanting` are the rays that will find their normal farther on.
KERNEL_NOINLINE void add_guides(const PathStep& step, const Hits& hits, const Vertices& vertices,
                                const RayMask& wanting, const RayMask& still_wanting) {
    const bool is_camera = step.depth == 0;
    Vec3Column albedo;
    Vec3Column normal;
    for_each_vector(is_camera ? all_packets : wanting.occupied_packets(), [&](int i) {
        const Vertex& vertex = vertices[i];
        const Mask is_hit = hits.primitive[i] != 0U;
        const Vec3 otherwise(select(is_hit || Mask(is_camera), 0.0F, 1.0F));
        albedo.set(i, select(vertex.is_live, guide_albedo(vertex.bsdf), otherwise) * step.paths.throughput[i]);
        normal.set(i, select(is_hit && !still_wanting[i], vertex.bsdf.frame.normal, Vec3(0.0F)));
    });
    if (is_camera) return step.film.add(pass_albedo, albedo), step.film.add(pass_normal, normal);
    step.film.add(pass_albedo, albedo, step.paths.pixel, wanting);
    step.film.add(pass_normal, normal, step.paths.pixel, wanting);
}

KERNEL_NAMESPACE_END
