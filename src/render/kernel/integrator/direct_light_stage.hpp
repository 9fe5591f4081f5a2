#pragma once

#include "render/kernel/integrator/interactions.hpp"
#include "render/kernel/integrator/probe_observer.hpp"
#include "render/kernel/integrator/shadow_queues.hpp"
#include "render/kernel/light/light.hpp"
#include "render/kernel/material/phong.hpp"

KERNEL_NAMESPACE_BEGIN

/// The stage that adds each light to a stream's interactions. Where nothing can lie between the whole stream and a
/// light, it traces no ray.
class DirectLightStage {
  public:
    /// What the stage works on.
    struct Input {
        const TileSample& sample;
        int depth;
        const PathStream& paths;
        const Interactions& interactions;
        Vec3Column& radiance;
    };

    /// Returns whether it left any shadow rays in the queues.
    KERNEL_NOINLINE bool run(TraversalContext& traversal, const Input& input, ProbeObserver* observer) {
        const RenderContext& context = input.sample.context;
        const int queued = queues_.size();
        const bool in_tree = input.interactions.surfaces.any_in_tree;
        const auto [low, high] = in_tree ? std::pair<vec3, vec3>() : box_around(input);
        for (std::size_t index = 0; index < context.lights.size() && !context.stop.stop_requested(); ++index) {
            const RenderLight& light = context.lights[index];
            const ShadowScope scope{
                input.depth == 0 && context.is_pinhole() ? light.planes_between_eye_and_light : light.planes,
                context.view.has_shadows && !(input.depth == 0 && light.reaches_all_in_view) &&
                    (in_tree || may_be_occluded(traversal, light.data, low, high)),
                light.lamp.objects, observer == nullptr};
            const bool is_diffuse_point_light = (input.interactions.lobe_features & feature_highlight) == 0 &&
                                                is_uniform(light.data) && light.data.shape == light_point;
            if (observer != nullptr) [[unlikely]] {
                add_observed(traversal, input, index, scope, *observer);
            } else if (!scope.includes_tree && scope.planes.empty()) {
                is_diffuse_point_light ? add_unshadowed<true>(input, light.data)
                                       : add_unshadowed<false>(input, light.data);
            } else {
                add_shadowed(traversal, input, index, scope,
                             is_diffuse_point_light ? aim_shadow_rays<true>(input, index)
                                                    : aim_shadow_rays<false>(input, index));
            }
        }
        return queues_.size() != queued;
    }

    bool is_full() const { return queues_.is_full(); }
    void trace_queued(TraversalContext& traversal, TileRadiance& radiance) {
        queues_.trace_all(traversal, shadows_, radiance);
    }

  private:
    KERNEL static std::pair<vec3, vec3> box_around(const Input& input) {
        const Interactions& at = input.interactions;
        const bool has_misses = at.surfaces.misses.size() > 0;
        Boxes box = Boxes::empty();
        for (int i = 0; i < input.paths.rays.size; i += lanes)
            box =
                has_misses ? box.grown(dot(at.normal[i], at.normal[i]) > 0.0F, at.origin[i]) : box.grown(at.origin[i]);
        return {min_of_lanes(box.low), max_of_lanes(box.high)};
    }

    /// What a light adds if it is unoccluded. `is_diffuse_point_light` promises a uniform light with no size, and
    /// no highlight.
    template <bool is_diffuse_point_light>
    KERNEL static Vec3 contribution(const Input& input, int i, const LightData& light, const LightSample& to_light) {
        const Interactions& at = input.interactions;
        const Float cosine = dot(at.normal[i], to_light.direction);
        Vec3 reflected = lambert(at.albedo()[i], cosine);
        if (!is_diffuse_point_light && (at.lobe_features & feature_highlight) != 0) {
            const Vec3 mirrored = reflect(input.paths.rays.direction[i], at.normal[i]);
            const Lobes& lobes = at.lobes(feature_highlight);
            const Float specular = select(cosine > 0.0F, lobes.specular[i], 0);
            reflected = reflected + Vec3(phong(specular, lobes.shininess[i], mirrored, to_light.direction));
            if ((at.lobe_features & feature_metal) != 0) [[unlikely]]
                reflected =
                    reflected + lobes.metal[i] * metal_sheen(cosine, lobes.shininess[i], mirrored, to_light.direction);
        }
        if (!is_diffuse_point_light && !is_uniform(light)) reflected = reflected * attenuation(light, to_light);
        return reflected * light.intensity;
    }

    template <bool is_diffuse_point_light>
    KERNEL_NOINLINE static void add_unshadowed(const Input input, const LightData light) {
        for (int i = 0, size = input.paths.rays.size; i < size; i += lanes) {
            const LightSample to_light = sample_centre(light, input.interactions.origin[i]);
            input.radiance.set(i, input.radiance[i] + contribution<is_diffuse_point_light>(input, i, light, to_light));
        }
    }

    /// Returns the packets that have any.
    template <bool is_diffuse_point_light>
    KERNEL_NOINLINE PacketMask aim_shadow_rays(const Input input, std::size_t index) {
        const RenderContext& context = input.sample.context;
        const LightData light = context.lights[index].data;
        const bool is_soft = !is_diffuse_point_light && light.shape != light_point;
        const SampleData random =
            is_soft ? input.sample.dimension(Sampler::Use::light, input.depth, index) : SampleData{};
        RayStream& rays = shadows_.rays;
        rays.size = input.paths.rays.size;
        rays.apex = apex_of(light);
        PacketMask packets = 0;
        for (int i = 0, size = rays.size; i < size; i += lanes) {
            const Vec3 origin = input.interactions.origin[i];
            LightSample to_light = sample_centre(light, origin);
            const Vec3 added = contribution<is_diffuse_point_light>(input, i, light, to_light);
            if (is_soft)
                to_light = sample_area(light, origin, to_light.direction, sample_square(random, input.paths.pixel[i]));
            const Mask is_lit = max_component(added) > 0.0F;
            const Float path_length = path_length_at_hit(input.paths.rays[i]);
            rays.origin.set(i, origin);
            rays.direction.set(i, to_light.direction);
            rays.path_length.set(i, path_length);
            rays.t_max.set(i, select(is_lit, stopped_short(context, to_light.t, path_length), inactive));
            shadows_.throughput.set(i, added);
            packets |= packet_if_any(is_lit, i);
        }
        return packets;
    }

    KERNEL void add_shadowed(TraversalContext& traversal, const Input& input, std::size_t index,
                             const ShadowScope& scope, PacketMask packets) {
        if (packets == 0) return;
        const RenderLight& light = input.sample.context.lights[index];
        const PacketMask deferred = occluded_from(traversal, light, shadows_, packets, scope);
        if (deferred != 0) queues_.push(index, shadows_, deferred, input.paths);
        Vec3Column& radiance = input.radiance;
        for_each_vector(packets & ~deferred, [&](int i) {
            radiance.set(i, shadows_.rays.is_active(i), radiance[i] + shadows_.throughput[i]);
        });
    }

    KERNEL_NOINLINE void add_observed(TraversalContext& traversal, const Input& input, std::size_t index,
                                      const ShadowScope& scope, ProbeObserver& observer) {
        const PacketMask packets = aim_shadow_rays<false>(input, index);
        const RayStream aimed = shadows_.rays;
        add_shadowed(traversal, input, index, scope, packets);
        observer.see_light(traversal, input.sample.context.lights[index], aimed, shadows_);
    }

    PathStream shadows_{};
    ShadowQueues queues_;
};

KERNEL_NAMESPACE_END
