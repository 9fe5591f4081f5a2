#pragma once

#include "render/kernel/integrator/path/vertices.hpp"

KERNEL_NAMESPACE_BEGIN

using BounceQueue = StreamQueue<BounceStream>;

/// The stage that samples each vertex's BSDF, and queues the ray that goes on.
class BounceStage {
  public:
    KERNEL BounceStage(const PathStep& step, BounceQueue& queue)
        : step_(step),
          paths_(step.paths),
          queue_(queue),
          has_glass_(step.world().has_glass()),
          has_emitters_(step.context().emitters != nullptr) {}

    /// Returns the rays that go on with `wants_guides`.
    KERNEL_NOINLINE RayMask run(const Vertices& vertices) const {
        const SobolKeys direction_keys = step_.wave.keys(dimension_direction, step_.depth);
        const SobolKeys choice_keys = step_.wave.keys(dimension_choice, step_.depth);
        const bool plays_roulette = step_.depth > 0 && step_.context().plays_roulette;
        RayMask still_wanting;
        for (int i = 0; i < step_.size(); i += lanes) {
            const Vertex& vertex = vertices[i];
            const Point2 choice = sobol_point(vertex.reversed_index, choice_keys);
            const BsdfSample sample =
                sample_bsdf(vertex.bsdf, choice.u, sobol_point(vertex.reversed_index, direction_keys));
            const Vec3 throughput = paths_.throughput[i] * sample.weight;
            const Float strength = max_component(throughput);
            const Float survival = plays_roulette ? survival_chance(strength) : 1;
            const Mask goes_on = vertex.is_live && strength > 0.0F && choice.v < survival;
            const Int flags = flags_after_bounce(paths_.flags[i], vertex.bsdf, sample);
            still_wanting.add(i, bits_of(goes_on && (flags & wants_guides) != 0U));
            push(i, goes_on, vertex, sample, throughput * (1.0F / survival), flags);
        }
        return still_wanting;
    }

  private:
    KERNEL void push(int i, Mask mask, const Vertex& vertex, const BsdfSample& sample, const Vec3& throughput,
                     Int flags) const {
        const Ray ray = vertex.spawn_ray(paths_.rays[i], sample.direction, sample.is_transmitted);
        queue_.push(mask, ray, throughput, paths_.pixel[i],
                    [&](BounceStream& to, int at, const Compressor& compress) KERNEL_LAMBDA {
                        to.pdf.set(at, compress(sample.pdf));
                        to.flags.set(at, compress(flags));
                        if (has_emitters_) to.normal.set(at, compressed(compress, lit_side(vertex.bsdf)));
                        if (!has_glass_) return;
                        const Mask is_false_hit = vertex.bsdf.has_glass ? vertex.is_false_hit : Mask(false);
                        to.rays.t_min.set(at, compress(ray.t_min));
                        to.medium.set(at, compress(select(sample.is_transmitted, vertex.far_medium, paths_.medium[i])));
                        to.false_hits.set(at, compress(paths_.false_hits[i] + select(is_false_hit, Int(1U), Int(0U))));
                    });
    }

    const PathStep& step_;
    const BounceStream& paths_;
    BounceQueue& queue_;
    bool has_glass_;
    bool has_emitters_;
};

KERNEL_NAMESPACE_END
