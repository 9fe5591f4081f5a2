#pragma once

#include "render/kernel/integrator/background.hpp"
#include "render/kernel/integrator/interactions.hpp"
#include "render/kernel/light/light.hpp"
#include "render/kernel/material/phong.hpp"

KERNEL_NAMESPACE_BEGIN

/// The stage that makes a shadow catcher show the sky behind it, times the fraction of its light that gets there.
///
/// It gives the catcher the matte colour that full light would bring to exactly the sky's. The stages that follow then
/// shade it as any other surface. Where the picture is transparent, the mean of the channels of a camera ray's radiance
/// becomes that fraction itself, which the film turns into alpha.
class CatcherStage {
  public:
    KERNEL CatcherStage(const RenderContext& context, const PathStream& paths, bool is_camera,
                        Interactions& interactions)
        : context_(context), paths_(paths), is_camera_(is_camera), interactions_(interactions) {}

    KERNEL_NOINLINE void run(Vec3Column& radiance) const {
        const RayMask hits = catcher_hits(context_.world, interactions_.surfaces, paths_.rays.size);
        for_each_vector(hits.occupied_packets(), [&](int i) { catch_shadows(i, hits[i], radiance); });
        interactions_.responds_to_light = true;
    }

  private:
    KERNEL_NOINLINE void catch_shadows(int i, Mask mask, Vec3Column& radiance) const {
        constexpr float least_light = 1e-6F;
        Vec3 direct = unshadowed_light(i);
        Vec3 ambient = context_.ambient;
        Vec3 behind(1.0F);
        if (is_camera_ && context_.view.is_transparent) {
            direct = Vec3(dot(direct, Vec3(1.0F / 3)));
            ambient = Vec3(dot(ambient, Vec3(1.0F / 3)));
        } else {
            behind = sky_ahead(context_.environment, context_.panorama, paths_, i, is_camera_);
        }
        const Vec3 full = max(direct + ambient, Vec3(least_light));
        const Vec3 albedo = behind * Vec3(1.0F / full.x, 1.0F / full.y, 1.0F / full.z) *
                            transmittance_to_hit(context_, paths_.rays, i, is_camera_);
        interactions_.albedo().set(i, mask, albedo);
        radiance.set(i, mask, max(behind - albedo * direct, Vec3(0.0F)));
        if (interactions_.lobe_features == 0) return;
        Lobes& lobes = interactions_.lobes(interactions_.lobe_features);
        lobes.remove_gloss(i, mask);
        lobes.transmission.set(i, mask, 0.0F);
    }

    /// What the lights would give a white matte surface if nothing were in their way.
    KERNEL Vec3 unshadowed_light(int i) const {
        Vec3 sum(0.0F);
        for (const RenderLight& light : context_.lights) {
            const LightSample to_light = sample_centre(light.data, interactions_.origin[i]);
            sum = sum + lambert(light.data.intensity, dot(interactions_.normal[i], to_light.direction)) *
                            attenuation(light.data, to_light);
        }
        return sum;
    }

    const RenderContext& context_;
    const PathStream& paths_;
    bool is_camera_;
    Interactions& interactions_;
};

KERNEL_NAMESPACE_END
