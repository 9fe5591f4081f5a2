#pragma once

#include "render/kernel/accel/occluded.hpp"
#include "render/kernel/integrator/path/rays_through_glass.hpp"
#include "render/kernel/light/sky_light.hpp"

KERNEL_NAMESPACE_BEGIN

/// The sky's light along rays that a surface chose with this pdf, less the share that `SkyStage` accounts for.
KERNEL Vec3 sky_by_bounce(const PathContext& context, const Vec3& direction, Float pdf, Float sharpness) {
    if (context.panorama == nullptr)
        return linear_sky_radiance(context.sky, context.render.panorama, direction, sharpness);
    const Point2 uv = panorama_uv(context.sky, direction);
    const Vec3 radiance = linear_panorama_radiance(context.sky, context.render.panorama, uv);
    if (!any(pdf > 0.0F)) return radiance;
    const Float aimed_pdf = panorama_pdf(context.panorama->cdf.data(), context.panorama->columns, uv, direction);
    return radiance * select(pdf > 0.0F, bounce_share(context, aimed_pdf, pdf), 1);
}

/// The stage that aims one ray from each vertex at the bright parts of a panorama.
class SkyStage {
  public:
    KERNEL_NOINLINE void run(const PathStep& step, const Vertices& vertices) {
        // Glass blocks these rays, since bounces bring the sky through it.
        trace(step, aim(step, vertices), GlassShadow::opaque);
        step.film.radiance.add(shadows_, [&](int i) KERNEL_LAMBDA { return shadows_.throughput[i]; });
        if (!RaysThroughGlass::is_needed(step)) return;
        for (int i = 0; i < step.size(); i += lanes)
            glass_.drop(i, shadows_.rays.is_active(i) || glass_.excess_share(step, i, Vec3(1.0F)) <= 0.0F);
        glass_.add_excess(step, [](int i, const Hits& hits, const HitSurfaces& /*surfaces*/)
                                    KERNEL_LAMBDA { return Vec3(select(hits.primitive[i] == 0U, 1.0F, 0.0F)); });
    }

    /// The shadow rays, each with what it adds if it gets through.
    KERNEL_NOINLINE PathStream& aim(const PathStep& step, const Vertices& vertices) {
        const PathContext& context = step.context();
        return aim_each(step, vertices, dimension_sky, [&](const Vertex& vertex, Point2 random) KERNEL_LAMBDA {
            const SkySample sample =
                sample_panorama(context.sky, context.panorama->cdf.data(), context.panorama->columns, random);
            const BsdfValue response = eval_bsdf(vertex.bsdf, sample.direction);
            const Vec3 sky = linear_panorama_radiance(context.sky, context.render.panorama, sample.uv);
            return Reflected{sample.direction, sky * response.value * (1.0F / max(sample.pdf, 1e-20F)),
                             aimed_share(context, sample.pdf, response.pdf), sample.pdf, response.pdf};
        });
    }

    /// The same for the rest of the sky's light, at matte vertices whose paths do not bounce.
    KERNEL_NOINLINE PathStream& aim_by_cosine(const PathStep& step, const Vertices& vertices) {
        return aim_each(step, vertices, dimension_direction, [&](const Vertex& vertex, Point2 random) KERNEL_LAMBDA {
            const BsdfSample sample = sample_lambert(vertex.bsdf.albedo, vertex.bsdf.frame, random);
            return Reflected{sample.direction,
                             sky_by_bounce(step.context(), sample.direction, sample.pdf, 0) * sample.weight, 1,
                             sample.pdf, sample.pdf};
        });
    }

    KERNEL static void trace(const PathStep& step, PathStream& shadows, GlassShadow glass) {
        occluded(step.traversal, shadows.rays, shadows.throughput, shadows.rays.active_packets(),
                 {.planes = step.world().root.planes, .coherence = {false}, .glass = glass});
    }

  private:
    /// The light that a vertex reflects from one direction.
    struct Reflected {
        Vec3 direction;
        Vec3 radiance;
        Float weight;  ///< For multiple importance sampling.
        Float pdf;
        Float bounce_pdf;
    };

    /// `sample(vertex, random)` gives a `Reflected`.
    template <class Sample>
    KERNEL PathStream& aim_each(const PathStep& step, const Vertices& vertices, uint dimension, const Sample& sample) {
        const SobolKeys keys = step.wave.keys(dimension, step.depth);
        const bool crosses_glass = RaysThroughGlass::is_needed(step);
        shadows_.rays.size = step.size();
        shadows_.pixel = step.paths.pixel;
        for (int i = 0; i < step.size(); i += lanes) {
            const Vertex& vertex = vertices[i];
            const Reflected reflected = sample(vertex, sobol_point(vertex.reversed_index, keys));
            const Vec3 light = reflected.radiance * step.paths.throughput[i];
            const Vec3 added = step.limited(light * reflected.weight, step.depth + 1);
            Ray ray = vertex.spawn_light_ray(step.paths.rays[i], reflected.direction);
            ray.origin = point_at(ray, ray.t_min);  // A shadow ray has no `t_min`.
            ray.t_min = 0;
            ray.t_max = select(vertex.is_live && max_component(added) > 0.0F, infinity, inactive);
            shadows_.rays.set(i, ray);
            shadows_.throughput.set(i, added);
            if (crosses_glass) glass_.set(i, ray, light, reflected.pdf, reflected.bounce_pdf);
        }
        return shadows_;
    }

    PathStream shadows_{};
    RaysThroughGlass glass_;
};

KERNEL_NAMESPACE_END
