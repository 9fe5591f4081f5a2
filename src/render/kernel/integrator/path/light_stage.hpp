#pragma once

#include "minirt/image/srgb.hpp"
#include "render/kernel/integrator/path/vertices.hpp"
#include "render/kernel/integrator/shadow_rays.hpp"
#include "render/kernel/light/light.hpp"

KERNEL_NAMESPACE_BEGIN

/// The stage that adds the scene's lights and lamps. No bounce can hit one, so they need no multiple importance
/// sampling. What the camera sees takes every light, if there are few; any other vertex takes one, by its strength.
class LightStage {
  public:
    KERNEL_NOINLINE void run(const PathStep& step, const Vertices& vertices) {
        const std::size_t count = step.render().lights.size();
        if (step.depth > 0 || count > few_lights) return queue_chosen_lights(step, vertices);
        for (std::uint32_t light = 0; light < count; ++light) {
            PathStream& shadows = aim(step, vertices, light);
            trace(step, light, shadows, true);
            add(step, shadows);
        }
    }

    /// Traces the shadow rays that still wait.
    void finish(const PathStep& step) {
        for (std::uint32_t light = 0; light < queues_.size(); ++light) {
            if (queues_[light].size() > 0) trace_queue(step, light);
        }
    }

    /// The shadow rays from every vertex to one light, each with what it adds if it gets there.
    KERNEL_NOINLINE PathStream& aim(const PathStep& step, const Vertices& vertices, std::uint32_t light) {
        shadows_.rays.size = step.size();
        shadows_.pixel = step.paths.pixel;
        const LightData& data = step.render().lights[light].data;
        const SobolKeys keys = step.wave.keys(dimension_light, step.depth, light);
        for (int i = 0; i < step.size(); i += lanes) {
            const Arrival arrival = arrival_of(data, vertices[i], keys);
            const Vec3 added = contribution(step, i, vertices[i], arrival);
            shadows_.rays.set(i, shadow_ray(step, i, vertices[i], arrival, added));
            shadows_.throughput.set(i, added);
        }
        return shadows_;
    }

    KERNEL_NOINLINE static void trace(const PathStep& step, std::uint32_t index, PathStream& shadows,
                                      bool is_coherent) {
        const RenderLight& light = step.render().lights[index];
        shadows.rays.apex = apex_of(light.data);
        const PacketMask packets = shadows.rays.active_packets();
        if (packets == 0) return;
        occluded_from(step.traversal, light, shadows, packets,
                      {.planes = light.planes,
                       .ignored = light.lamp.objects,
                       .coherence = {is_coherent},
                       .glass = GlassShadow::tinted_in_linear_light});
    }

  private:
    /// A light as it would reach a vertex.
    struct Arrival {
        Vec3 direction;
        Vec3 intensity;
        LightSample shadow;  ///< To one point of it.
    };

    KERNEL static Arrival arrival_of(const LightData& light, const Vertex& vertex, const SobolKeys& keys) {
        const LightSample centre = sample_centre(light, vertex.origin);
        Arrival arrival{centre.direction, Vec3(light.intensity) * attenuation(light, centre), centre};
        if (light.shape != light_point)
            arrival.shadow =
                sample_area(light, vertex.origin, centre.direction, centred(sobol_point(vertex.reversed_index, keys)));
        return arrival;
    }

    /// These lights pass straight through glass, so only what a surface reflects counts here.
    KERNEL static Vec3 contribution(const PathStep& step, int i, const Vertex& vertex, const Arrival& arrival) {
        Vec3 value = eval_bsdf(vertex.bsdf, arrival.direction).value;
        if (vertex.bsdf.has_glass) {
            const Vec3 highlight = eval_glossy(vertex.highlight, vertex.bsdf.frame, arrival.direction).value;
            value = select(step.paths.has(i, has_scattered), value, value + highlight);
        }
        const Mask is_lit = vertex.is_live && dot(vertex.bsdf.frame.normal, arrival.direction) > 0.0F;
        return step.limited(select(is_lit, value * arrival.intensity * step.paths.throughput[i] * pi, Vec3(0.0F)),
                            step.depth + 1);
    }

    KERNEL static Ray shadow_ray(const PathStep& step, int i, const Vertex& vertex, const Arrival& arrival,
                                 const Vec3& added) {
        const Float path_length = path_length_at_hit(step.paths.rays[i]);
        const Float t_max = stopped_short(step.render(), arrival.shadow.t, path_length);
        return {vertex.origin,
                arrival.shadow.direction,
                0,
                select(max_component(added) > 0.0F, t_max, inactive),
                path_length,
                false};
    }

    struct Choice {
        Int light;
        Float probability;
    };

    KERNEL static Choice choose(std::span<const RenderLight> lights, const Vertex& vertex, const SobolKeys& keys) {
        if (lights.size() == 1) return {0U, 1};
        const auto strength = [&](const LightData& light) KERNEL_LAMBDA {
            const LightSample centre = sample_centre(light, vertex.origin);
            return max(dot(vertex.bsdf.frame.normal, centre.direction), 0.0F) * attenuation(light, centre) *
                   minirt::luminance(light.intensity);
        };
        Float total = 0;
        for (const RenderLight& light : lights) total += strength(light.data);
        Float left = sobol_point(vertex.reversed_index, keys).u * total;
        Int chosen = 0U;
        Float chosen_strength = 1;
        for (std::uint32_t index = 0; index < lights.size() && any(left >= 0.0F); ++index) {
            const Float own = strength(lights[index].data);
            const Mask is_reached = left >= 0.0F && own > 0.0F;
            chosen = select(is_reached, Int(index), chosen);
            chosen_strength = select(is_reached, own, chosen_strength);
            left = left - own;
        }
        return {chosen, chosen_strength / max(total, 1e-30F)};
    }

    KERNEL_NOINLINE void queue_chosen_lights(const PathStep& step, const Vertices& vertices) {
        const std::span<const RenderLight> lights = step.render().lights;
        if (queues_.size() < lights.size()) queues_.resize(lights.size());
        const SobolKeys choice_keys = step.wave.keys(dimension_light_choice, step.depth);
        const SobolKeys keys = step.wave.keys(dimension_light, step.depth);
        for (int i = 0; i < step.size(); i += lanes) {
            const Vertex& vertex = vertices[i];
            const Choice choice = choose(lights, vertex, choice_keys);
            Arrival arrival{vertex.bsdf.frame.normal, Vec3(0.0F), {vertex.bsdf.frame.normal, 1}};
            for_each_distinct(choice.light, vertex.is_live, [&](std::uint32_t light, Mask same) KERNEL_LAMBDA {
                const Arrival own = arrival_of(lights[light].data, vertex, keys);
                arrival = {select(same, own.direction, arrival.direction),
                           select(same, own.intensity * (1.0F / choice.probability), arrival.intensity),
                           {select(same, own.shadow.direction, arrival.shadow.direction),
                            select(same, own.shadow.t, arrival.shadow.t)}};
            });
            const Vec3 added = contribution(step, i, vertex, arrival);
            const Ray ray = shadow_ray(step, i, vertex, arrival, added);
            for_each_distinct(choice.light, ray.t_max > 0.0F, [&](std::uint32_t light, Mask same) KERNEL_LAMBDA {
                queues_[light].push(same, ray, added, step.paths.pixel[i], [](const auto&...) {});
                if (queues_[light].size() >= stream_size) trace_queue(step, light);
            });
        }
    }

    KERNEL_NOINLINE void trace_queue(const PathStep& step, std::uint32_t light) {
        PathStream& shadows = queues_[light].stream(0);
        trace(step, light, shadows, false);
        add(step, shadows);
        queues_[light].drop_first_stream();
    }

    KERNEL static void add(const PathStep& step, const PathStream& shadows) {
        step.film.radiance.add(shadows, [&](int i) KERNEL_LAMBDA { return shadows.throughput[i]; });
    }

    PathStream shadows_{};
    std::vector<PathQueue> queues_;  ///< By light.
};

KERNEL_NAMESPACE_END
