#pragma once

#include "render/kernel/core/throughput.hpp"
#include "render/kernel/integrator/glass_crossing.hpp"
#include "render/kernel/integrator/interactions.hpp"
#include "render/kernel/integrator/path_queue.hpp"
#include "render/kernel/integrator/probe_observer.hpp"
#include "render/kernel/light/environment.hpp"
#include "render/kernel/material/dielectric.hpp"

KERNEL_NAMESPACE_BEGIN

/// The stage that queues the refracted and reflected rays of a stream.
class ScatterStage {
  public:
    KERNEL ScatterStage(const TileSample& sample, int depth, const PathStream& paths, const Interactions& interactions,
                        PathQueue& queue, ProbeObserver* observer)
        : random_(sample.dimension(Sampler::Use::blur, depth)),
          blurs_(sample.context.view.samples > 1),
          world_has_glass_(sample.context.world.has_glass()),
          counts_false_hits_(sample.context.world.has_overlapping_glass),
          least_split_(least_split_throughput(sample.context.world.has_overlapping_glass)),
          paths_(paths),
          interactions_(interactions),
          lobes_(interactions.lobes(scattering_features)),
          queue_(queue),
          observer_(observer) {}

    /// All the refracted rays go first, so that rays that go the same way stay together in the queue.
    KERNEL void run() const {
        if ((interactions_.lobe_features & feature_transmission) == 0) return reflect_all(lobes_.reflection);
        Refraction refraction;
        split_all(refraction);
        refract_all(refraction);
        reflect_all(refraction.reflected);
    }

  private:
    struct Refraction {
        FloatColumn cos_incident;
        FloatColumn cos_refracted;
        FloatColumn reflected;  ///< The weight of the mirror and of the glass's reflection together.
        FloatColumn transmitted;
    };

    KERNEL_NOINLINE void split_all(Refraction& refraction) const {
        const PathStream& paths = paths_;
        const Lobes& lobes = lobes_;
        const Vec3Column& normal = interactions_.normal;
        const float least_split = least_split_;
        for (int i = 0, size = paths.rays.size; i < size; i += lanes) {
            const Float transmission = lobes.transmission[i];
            const Float eta = select(transmission > 0.0F, lobes.eta[i], 1);
            const Float cos_incident = clamp(-dot(paths.rays.direction[i], normal[i]), 1e-6F, 1);
            const Float cos_refracted = refracted_cosine(cos_incident, eta);
            const Float reflectance = split_reflectance(fresnel_dielectric(cos_incident, cos_refracted, eta),
                                                        transmission * max_component(paths.throughput[i]), least_split);
            refraction.cos_incident.set(i, cos_incident);
            refraction.cos_refracted.set(i, cos_refracted);
            refraction.reflected.set(i, lobes.reflection[i] + transmission * reflectance);
            refraction.transmitted.set(i, transmission - transmission * reflectance);
        }
    }

    KERNEL_NOINLINE void refract_all(const Refraction& refraction) const {
        for (int i = 0, size = paths_.rays.size; i < size; i += lanes) {
            const Vec3 throughput = paths_.throughput[i] * lobes_.tint[i] * refraction.transmitted[i];
            const Mask wanted = max_component(throughput) >= least_throughput;
            if (!any(wanted)) continue;
            const Ray ray = paths_.rays[i];
            const Vec3 inwards = -lobes_.geometric_normal[i];
            const Vec3 bent = refracted_direction(ray.direction, interactions_.normal[i], refraction.cos_incident[i],
                                                  refraction.cos_refracted[i], lobes_.eta[i]);
            const Vec3 direction =
                outgoing(i, wanted, select(interactions_.surfaces.is_thin[i], ray.direction, bent), inwards);
            push(i, wanted, transmitted_ray(ray, inwards, lobes_.offset[i], direction), throughput,
                 lobes_.far_medium[i], true);
        }
    }

    KERNEL_NOINLINE void reflect_all(const FloatColumn& weight) const {
        const bool has_metal = (interactions_.lobe_features & feature_metal) != 0;
        for (int i = 0, size = paths_.rays.size; i < size; i += lanes) {
            const Vec3 throughput =
                paths_.throughput[i] * (has_metal ? lobes_.metal[i] + Vec3(weight[i]) : Vec3(weight[i]));
            const Mask wanted = max_component(throughput) >= least_throughput;
            if (!any(wanted)) continue;
            const Vec3 mirrored = reflect(paths_.rays.direction[i], interactions_.normal[i]);
            push(i, wanted, {interactions_.origin[i], outgoing(i, wanted, mirrored, lobes_.geometric_normal[i]), 0},
                 throughput, paths_.medium[i], false);
        }
    }

    /// `side` is the geometric normal on the side that the ray leaves by.
    KERNEL Vec3 outgoing(int i, Mask wanted, Vec3 direction, const Vec3& side) const {
        if (blurs_ && any(wanted && lobes_.blur[i] > 0.0F))
            direction = blurred(direction, lobes_.blur[i], sample_disk(random_, paths_.pixel[i]));
        return kept_on_side(direction, side);
    }

    KERNEL void push(int i, Mask wanted, Ray ray, const Vec3& throughput, Int medium, bool is_refracted) const {
        if (observer_ != nullptr) [[unlikely]]
            observer_->see_scattered(i, bits_of(wanted), is_refracted);
        ray.t_max = infinity;
        ray.path_length = path_length_at_hit(paths_.rays[i]);
        queue_.push(wanted, ray, throughput, paths_.pixel[i],
                    [&](PathStream& to, int at, const Compressor& compress) KERNEL_LAMBDA {
                        if (!world_has_glass_) return;
                        to.rays.t_min.set(at, compress(ray.t_min));
                        to.medium.set(at, compress(medium));
                        if (counts_false_hits_)
                            to.false_hits.set(at, compress(paths_.false_hits[i] +
                                                           select(is_refracted ? lobes_.is_false_hit[i] : Mask(false),
                                                                  Int(1U), Int(0U))));
                    });
    }

    SampleData random_;
    bool blurs_;
    bool world_has_glass_;
    bool counts_false_hits_;
    float least_split_;
    const PathStream& paths_;
    const Interactions& interactions_;
    const Lobes& lobes_;
    PathQueue& queue_;
    ProbeObserver* observer_;
};

/// Stops the paths that have made all their bounces, in a stream that has crossed `depth` surfaces. A ray that is still
/// inside glass would get out some time, so it sees the sky that it is heading for, rather than black.
KERNEL_NOINLINE void end_long_paths(const RenderContext& context, int depth, const PathStream& paths,
                                    Interactions& interactions, Vec3Column& radiance) {
    Lobes& lobes = interactions.lobes(scattering_features);
    const bool has_glass = (interactions.lobe_features & feature_transmission) != 0;
    const int excess = depth - context.view.depth;
    for (int i = 0; i < paths.rays.size; i += lanes) {
        Mask ends(true);
        if (context.world.has_overlapping_glass && excess < max_false_hits)
            ends = !signed_less(static_cast<std::uint32_t>(excess), paths.false_hits[i]) &&
                   !(has_glass ? lobes.is_false_hit[i] : Mask(false));
        const Mask is_trapped = ends && lobes.transmission[i] > 0.0F && paths.medium[i] != 0U;
        if (any(is_trapped)) {
            const Vec3 sky = sky_radiance(context.environment, context.panorama, paths.rays.direction[i], 0) *
                             context.environment.srgb_gain;
            radiance.set(i, is_trapped, radiance[i] + sky * lobes.tint[i] * lobes.transmission[i]);
        }
        lobes.remove_gloss(i, ends);
        lobes.transmission.set(i, ends, 0.0F);
    }
}

KERNEL_NAMESPACE_END
