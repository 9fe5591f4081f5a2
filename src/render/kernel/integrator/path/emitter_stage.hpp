#pragma once

#include "minirt/image/srgb.hpp"
#include "render/kernel/accel/hit_primitives.hpp"
#include "render/kernel/accel/light_tree.hpp"
#include "render/kernel/integrator/path/rays_through_glass.hpp"

KERNEL_NAMESPACE_BEGIN

/// The stage that aims one ray from each vertex at an emitter. It counts if the first thing that it hits is that one.
class EmitterStage {
  public:
    KERNEL_NOINLINE void run(const PathStep& step, const Vertices& vertices) {
        const bool crosses_glass = RaysThroughGlass::is_needed(step);
        aim(step, vertices, crosses_glass);
        if (!trace(step)) return;
        for (int i = 0; i < step.size(); i += lanes)
            hits_.primitive.set(i, select(is_chosen(step, hits_, i), hits_.primitive[i], Int(0U)));
        SurfaceGatherer(step.traversal, aimed_.rays, hits_, false, surfaces_).gather_all();
        if (surfaces_.any_hit) {
            step.film.radiance.add(aimed_, [&](int i) KERNEL_LAMBDA {
                const Vec3 light = emission_at(step.world(), surfaces_, i).light;
                return step.limited(light * (aimed_.throughput[i] * weight_[i]), step.depth + 1);
            });
        }
        if (crosses_glass) add_excess_through_glass(step);
    }

    /// Adds the luminance that the vertices would reflect with nothing in the way, and what is left of it in shadow.
    KERNEL_NOINLINE void measure_shadows(const PathStep& step, const Vertices& vertices, FloatColumn& unshadowed,
                                         FloatColumn& lit) {
        aim(step, vertices, false);
        for (int i = 0; i < step.size(); i += lanes) {
            const Vec3 light = aimed_.throughput[i] * luminance_[i];
            unshadowed.set(i, aimed_.rays.is_active(i), unshadowed[i] + luminance(light));
            glass_.set(i, aimed_.rays[i], light, 0, 0);
        }
        glass_.measure(step, lit);
    }

  private:
    KERNEL Mask is_chosen(const PathStep& step, const Hits& hits, int i) const {
        const HitPrimitives hit(step.traversal, hits, i);
        return hit.space == space_[i] && hit.primitive == primitive_[i];
    }

    KERNEL_NOINLINE void add_excess_through_glass(const PathStep& step) {
        const float most_per_luminance = 1 / minirt::luminance(vec3(0, 0, 1));
        for (int i = 0; i < step.size(); i += lanes) {
            const Vec3 brightest(luminance_[i] * most_per_luminance);
            glass_.drop(i, hits_.primitive[i] != 0U || glass_.excess_share(step, i, brightest) <= 0.0F);
        }
        glass_.add_excess(step, [&](int i, const Hits& hits, const HitSurfaces& surfaces) KERNEL_LAMBDA {
            return select(is_chosen(step, hits, i), emission_at(step.world(), surfaces, i).light, Vec3(0.0F));
        });
    }

    KERNEL_NOINLINE void aim(const PathStep& step, const Vertices& vertices, bool crosses_glass) {
        constexpr float overshoot = 1.001F;
        const LightTree tree(*step.context().emitters);
        const SobolKeys choice_keys = step.wave.keys(dimension_emitter_choice, step.depth);
        const SobolKeys keys = step.wave.keys(dimension_emitter, step.depth);
        const bool has_choice = step.context().emitters->emitters.size() > 1;
        for (int i = 0; i < step.size(); i += lanes) {
            const Vertex& vertex = vertices[i];
            choices_.point.set(i, vertex.origin + step.traversal.root.bvh_offset);
            choices_.probability.set(i, select(vertex.takes_direct_light(), 1.0F, 0.0F));
            if (!has_choice) continue;
            choices_.normal.set(i, lit_side(vertex.bsdf));
            choices_.random.set(i, sobol_point(vertex.reversed_index, choice_keys).u);
        }
        tree.choose(choices_, step.size());
        for (int i = 0; i < step.size(); i += lanes) {
            const Vertex& vertex = vertices[i];
            const ChosenEmitters chosen = tree.gather_emitters(&choices_.emitter.values[i], choices_.point[i]);
            const EmitterSample sample = sample_emitter(chosen.shapes, sobol_point(vertex.reversed_index, keys));
            const BsdfValue response = eval_bsdf(vertex.bsdf, sample.direction);
            const Float pdf = sample.pdf * choices_.probability[i];
            const Vec3 throughput = response.value * step.paths.throughput[i] * (1.0F / pdf);
            Ray ray = vertex.spawn_light_ray(step.paths.rays[i], sample.direction);
            ray.t_max = select(pdf > 0.0F && max_component(throughput) > 0.0F,
                               (sample.t_max + ray.t_min + vertex.offset) * overshoot, inactive);
            aimed_.rays.set(i, ray);
            aimed_.throughput.set(i, throughput);
            if (crosses_glass) glass_.set(i, ray, throughput, pdf, response.pdf);
            weight_.set(i, aimed_share(step.context(), pdf, response.pdf));
            luminance_.set(i, chosen.luminance);
            space_.set(i, chosen.space);
            primitive_.set(i, chosen.primitive);
        }
    }

    /// Returns whether there was any ray to trace.
    KERNEL bool trace(const PathStep& step) {
        aimed_.pixel = step.paths.pixel;
        aimed_.rays.size = step.size();
        aimed_.rays.has_t_min = step.world().has_glass();
        if (aimed_.rays.active_packets() == 0) return false;
        closest_hit(step.traversal, aimed_.rays, hits_,
                    {.planes = step.world().root.planes, .coherence = {step.depth == 0}});
        return true;
    }

    EmitterChoices choices_{};
    PathStream aimed_{};
    FloatColumn weight_{};  ///< For multiple importance sampling.
    FloatColumn luminance_{};
    IntColumn space_{};
    IntColumn primitive_{};
    Hits hits_{};
    HitSurfaces surfaces_{};
    RaysThroughGlass glass_;
};

KERNEL_NAMESPACE_END
