#pragma once

#include <array>

#include "minirt/render/heat_map.hpp"
#include "render/kernel/integrator/interaction_stage.hpp"
#include "render/kernel/integrator/shadow_rays.hpp"
#include "render/kernel/light/light.hpp"
#include "render/kernel/shapes/sphere_tracing.hpp"

KERNEL_NAMESPACE_BEGIN

/// The stage that colours the camera's rays by one step of the work, in place of shading them. docs/debugging.md says
/// how to read each picture.
class DebugViewStage {
  public:
    /// For traversal to count in.
    FloatColumn cost{};

    KERNEL_NOINLINE void run(TraversalContext& traversal, const PathStream& paths, const Hits& hits,
                             Interactions& interactions, Vec3Column& radiance) {
        const RenderContext& context = *traversal.render;
        const DisplayMode mode = context.view.mode;
        if (mode == DisplayMode::normal || mode == DisplayMode::shadow)
            InteractionStage(context, paths, true, interactions, radiance).run(traversal, hits);
        if (mode == DisplayMode::shadow) return show_shadows(traversal, paths.rays, hits, interactions, radiance);
        for (int i = 0; i < stream_size; i += lanes) {
            if (mode == DisplayMode::steps || mode == DisplayMode::cost) {
                radiance.set(i, heat(mode == DisplayMode::steps ? hits.steps[i]
                                                                : cost[i] * (float{hottest_steps} / hottest_cost)));
                continue;
            }
            const Vec3 colour = mode == DisplayMode::normal
                                    ? (safe_normalize(interactions.normal[i]) + Vec3(1.0F)) * 0.5F
                                : mode == DisplayMode::depth ? Vec3(nearness(context, paths.rays.t_max[i]))
                                                             : colour_of_object(hits.object[i]);
            radiance.set(i, select(hits.primitive[i] != 0U, colour, Vec3(0.0F)));
        }
    }

  private:
    KERNEL static Vec3 heat(Float steps) {
        static const std::array<Pixel, hottest_steps + 1> palette = [] {
            std::array<Pixel, hottest_steps + 1> all{};
            for (int count = 0; count <= hottest_steps; ++count) all[count] = heat_colour(count);
            return all;
        }();
        return unpack_colour(select(steps < unconverged, gather(palette.data(), to_int(min(steps, hottest_steps))),
                                    Int(unconverged_colour)));
    }

    /// From white to dark grey over the distances in view. The scale is logarithmic.
    KERNEL static Float nearness(const RenderContext& context, Float t) {
        constexpr float darkest = 0.12F;
        const auto [near, far] = context.distances_in_view;
        return mix(1, darkest, clamp(log((t + context.origin.eye_distance) / near) / std::log(far / near), 0, 1));
    }

    /// Steps of the golden ratio round the colour wheel keep neighbouring lines far apart.
    KERNEL static Vec3 colour_of_object(Int object) {
        const Float hue = to_unit_float(object * 0x9E3779B9U);
        const Float floor_level = 0.1F + 0.35F * to_unit_float(hash(object));
        const auto channel = [&](float shift) KERNEL_LAMBDA {
            const Float turn = hue + shift;
            return mix(floor_level, 1, clamp(abs(6.0F * (turn - floor(turn)) - 3.0F) - 1.0F, 0, 1));
        };
        return Vec3(channel(0), channel(2.0F / 3), channel(1.0F / 3)) *
               (0.65F + 0.35F * to_unit_float(hash(object + 0x632BE5ABU)));
    }

    /// The mean over the lights of white where one reaches, black where it is blocked, and blue where it is behind.
    KERNEL_NOINLINE void show_shadows(TraversalContext& traversal, const RayStream& rays, const Hits& hits,
                                      const Interactions& at, Vec3Column& radiance) {
        const RenderContext& context = *traversal.render;
        const vec3 nothing(0.35F);
        const vec3 behind(0.1F, 0.2F, 0.55F);
        const float share = 1.0F / static_cast<float>(context.lights.size());
        for (int i = 0; i < stream_size; i += lanes)
            radiance.set(i, select(hits.primitive[i] != 0U, Vec3(0.0F), nothing));
        for (const RenderLight& light : context.lights) {
            if (!at.surfaces.any_hit || context.stop.stop_requested()) return;
            shadows_.rays.apex = apex_of(light.data);
            for (int i = 0; i < stream_size; i += lanes) {
                const LightSample to_light = sample_centre(light.data, at.origin[i]);
                const Mask faces_light = dot(at.normal[i], to_light.direction) > 0.0F;
                const Float path_length = path_length_at_hit(rays[i]);
                const Float t_max = select(faces_light, stopped_short(context, to_light.t, path_length), inactive);
                shadows_.rays.set(i, {at.origin[i], to_light.direction, 0, t_max, path_length, false});
                shadows_.throughput.set(i, Vec3(share));
                radiance.set(i, hits.primitive[i] != 0U && !faces_light, radiance[i] + behind * share);
            }
            occluded_from(traversal, light, shadows_, shadows_.rays.active_packets(),
                          {light.planes, true, light.lamp.objects});
            for (int i = 0; i < stream_size; i += lanes)
                radiance.set(i, shadows_.rays.is_active(i), radiance[i] + shadows_.throughput[i]);
        }
    }

    PathStream shadows_{};
};

KERNEL_NAMESPACE_END
