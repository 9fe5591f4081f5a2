#pragma once

#include "render/kernel/integrator/interactions.hpp"
#include "render/kernel/material/dielectric.hpp"

KERNEL_NAMESPACE_BEGIN

/// A ray with less throughput ends. The throughputs never add up to more than 1, so a sample has at most 1,024 rays at
/// each depth.
inline constexpr float least_throughput = 1.0F / 1024;

/// Glass splits a ray in two only if both get this much. Otherwise the stronger takes it all, so no light is lost.
inline constexpr float least_split_throughput = 1.0F / 256;

/// The stage that queues the refracted and reflected rays of a stream.
class ScatterStage {
  public:
    KERNEL ScatterStage(const TileSample& sample, int depth, const PathStream& paths, const Interactions& interactions,
                        PathQueue& queue)
        : random_(sample.dimension(Sampler::Use::blur, depth)),
          blurs_(sample.context.view.samples > 1),
          world_has_glass_((sample.context.world.root.features & feature_transmission) != 0),
          paths_(paths),
          interactions_(interactions),
          lobes_(interactions.lobes()),
          queue_(queue) {}

    /// All the refracted rays go first, so that rays that go the same way stay together in the queue.
    KERNEL_NOINLINE void run() const {
        const int size = paths_.rays.size;
        const bool has_glass = (interactions_.lobe_features & feature_transmission) != 0;
        FloatColumn with_fresnel;
        for (int i = 0; i < size && has_glass; i += lanes)
            with_fresnel.set(
                i, any(lobes_.transmission[i] > 0.0F) ? lobes_.reflection[i] + refract(i) : lobes_.reflection[i]);
        const FloatColumn& reflection = has_glass ? with_fresnel : lobes_.reflection;
        for (int i = 0; i < size; i += lanes) {
            const Vec3 throughput = paths_.throughput[i] * reflection[i];
            const Mask wanted = max_component(throughput) >= least_throughput;
            if (!any(wanted)) continue;
            const Vec3 mirrored = reflect(paths_.rays.direction[i], interactions_.normal[i]);
            push(i, wanted, interactions_.origin[i], outgoing(i, wanted, mirrored, lobes_.geometric_normal[i]), 0,
                 throughput, paths_.medium[i]);
        }
    }

  private:
    /// Returns the weight that the glass reflects instead.
    KERNEL Float refract(int i) const {
        const Ray ray = paths_.rays[i];
        const Vec3 normal = interactions_.normal[i];
        const Float transmission = lobes_.transmission[i];
        const Float eta = select(transmission > 0.0F, lobes_.eta[i], 1);
        const Float cos_incident = clamp(-dot(ray.direction, normal), 1e-6F, 1);
        const Float cos_refracted = refracted_cosine(cos_incident, eta);
        Float reflectance = fresnel_dielectric(cos_incident, cos_refracted, eta);
        const Float weaker = min(reflectance, 1.0F - reflectance) * transmission * max_component(paths_.throughput[i]);
        reflectance = select(weaker < least_split_throughput, round(reflectance), reflectance);

        const Vec3 throughput = paths_.throughput[i] * lobes_.tint[i] * (transmission * (1.0F - reflectance));
        const Mask wanted = transmission > 0.0F && max_component(throughput) >= least_throughput;
        if (any(wanted)) {
            const Vec3 inwards = -lobes_.geometric_normal[i];
            const Vec3 bent = select(interactions_.surfaces.is_thin[i], ray.direction,
                                     refracted_direction(ray.direction, normal, cos_incident, cos_refracted, eta));
            const Vec3 direction = outgoing(i, wanted, bent, inwards);
            // It is drawn back from behind the surface to in front of it. See `RayStream::t_min`.
            const Vec3 behind = point_at(ray, ray.t_max) + inwards * lobes_.offset[i];
            const Float t_min = 2.0F * lobes_.offset[i] / max(dot(direction, inwards), 0.01F);
            push(i, wanted, behind - direction * t_min, direction, t_min, throughput, lobes_.far_medium[i]);
        }
        return transmission * reflectance;
    }

    /// `side` is the geometric normal on the side that the ray leaves by.
    KERNEL Vec3 outgoing(int i, Mask wanted, Vec3 direction, const Vec3& side) const {
        if (blurs_ && any(wanted && lobes_.blur[i] > 0.0F))
            direction = blurred(direction, lobes_.blur[i], sample_disk(random_, paths_.pixel[i]));
        return kept_on_side(direction, side);
    }

    KERNEL void push(int i, Mask wanted, const Vec3& origin, const Vec3& direction, Float t_min, const Vec3& throughput,
                     Int medium) const {
        const Ray ray{origin, direction, t_min, infinity, paths_.rays.path_length[i] + paths_.rays.t_max[i], false};
        if (world_has_glass_) return queue_.push(wanted, ray, throughput, paths_.pixel[i], medium);
        queue_.push(wanted, ray, throughput, paths_.pixel[i]);
    }

    SampleData random_;
    bool blurs_;
    bool world_has_glass_;
    const PathStream& paths_;
    const Interactions& interactions_;
    const Lobes& lobes_;
    PathQueue& queue_;
};

/// For a stream at the greatest depth. A ray that is still bouncing about inside glass would get out some time, so it
/// sees the sky that it is heading for, rather than black.
KERNEL_NOINLINE void release_trapped_rays(const RenderContext& context, const PathStream& paths,
                                          const Interactions& interactions, Vec3Column& radiance) {
    const Lobes& lobes = interactions.lobes();
    for (int i = 0; i < paths.rays.size; i += lanes) {
        const Mask is_trapped = lobes.transmission[i] > 0.0F && paths.medium[i] != 0U;
        if (!any(is_trapped)) continue;
        const Vec3 sky = sky_radiance(context.environment, context.panorama, paths.rays.direction[i], 0);
        radiance.set(i, is_trapped, radiance[i] + sky * lobes.tint[i] * lobes.transmission[i]);
    }
}

KERNEL_NAMESPACE_END
