#pragma once

#include "render/kernel/integrator/path/emitter_stage.hpp"
#include "render/kernel/integrator/path/light_stage.hpp"
#include "render/kernel/integrator/path/sky_stage.hpp"

KERNEL_NAMESPACE_BEGIN

/// The stages that aim at each kind of light.
struct DirectLightStages {
    LightStage lights;
    EmitterStage emitters;
    SkyStage sky;
};

/// The stage that ends the camera's paths on shadow catchers. It measures the direct light that a white matte surface
/// would get there, both with shadows and without. Other rays see a catcher as the surface that it is.
class ShadowCatcherStage {
  public:
    KERNEL_NOINLINE void run(const PathStep& step, const RayMask& on_catcher, Vertices& vertices,
                             DirectLightStages& stages) {
        add_background(step, on_catcher);
        for (int i = 0; i < stream_size; i += lanes) {
            Vertex& catcher = catchers_[i] = vertices[i];
            catcher.is_live = on_catcher[i];
            catcher.bsdf.albedo = Vec3(1.0F);
            catcher.bsdf.has_glossy = catcher.bsdf.has_glass = false;
            vertices[i].is_live = vertices[i].is_live && !on_catcher[i];
        }
        unshadowed_ = lit_ = {};
        for (std::uint32_t light = 0; light < step.render().lights.size(); ++light)
            measure(stages.lights.aim(step, catchers_, light),
                    [&](PathStream& rays) { LightStage::trace(step, light, rays, true); });
        if (step.context().emitters != nullptr) stages.emitters.measure_shadows(step, catchers_, unshadowed_, lit_);
        const auto trace_to_sky = [&](PathStream& rays) {
            SkyStage::trace(step, rays, GlassShadow::tinted_in_linear_light);
        };
        if (step.context().panorama != nullptr) measure(stages.sky.aim(step, catchers_), trace_to_sky);
        if (step.context().sky_gives_light) measure(stages.sky.aim_by_cosine(step, catchers_), trace_to_sky);
        step.film.add(pass_catcher_unshadowed, unshadowed_);
        step.film.add(pass_catcher_lit, lit_);
    }

  private:
    template <class Trace>
    KERNEL void measure(PathStream& shadows, const Trace& trace) {
        const auto add_to = [&](FloatColumn& sum) {
            for (int i = 0; i < stream_size; i += lanes)
                sum.set(i, shadows.rays.is_active(i), sum[i] + luminance(shadows.throughput[i]));
        };
        add_to(unshadowed_);
        trace(shadows);
        add_to(lit_);
    }

    /// Fog in front of a catcher has been drawn already, so it takes that much from what shows behind.
    KERNEL_NOINLINE static void add_background(const PathStep& step, const RayMask& on_catcher) {
        const PathContext& context = step.context();
        FloatColumn coverage;
        for (int i = 0; i < stream_size; i += lanes)
            coverage.set(i, select(on_catcher[i], step.paths.throughput[i].x, 0));
        step.film.add(pass_catcher_coverage, coverage);
        if (!context.camera_sees_sky || step.render().view.is_transparent) return;
        Vec3Column sky;
        for (int i = 0; i < stream_size; i += lanes)
            sky.set(i, linear_sky_radiance(context.sky, step.render().panorama, step.paths.rays.direction[i], 1) *
                           coverage[i]);
        step.film.add(pass_catcher_background, sky);
    }

    Vertices catchers_{};
    FloatColumn unshadowed_{};
    FloatColumn lit_{};
};

KERNEL_NAMESPACE_END
