#pragma once

#include "render/kernel/shade/sampling.hpp"
#include "render/kernel/shade/surfaces.hpp"
#include "render/kernel/trace/ray_queue.hpp"
#include "render/kernel/trace/search.hpp"

MINIRT_KERNEL_BEGIN

/// A branch with a smaller share in its pixel is dropped. Shares never add up to more than 1, so a sample has at most
/// 1,024 rays at each depth.
inline constexpr float least_share = 1.0F / 1024;

/// Fresnel's exact reflectance for unpolarised light, from the cosines on each side. It is 1 past the critical angle,
/// where the second is zero.
MINIRT_INLINE Float fresnel(Float incoming, Float outgoing, Float ratio) {
    const Float across = (ratio * incoming - outgoing) / (ratio * incoming + outgoing);
    const Float along = (incoming - ratio * outgoing) / (incoming + ratio * outgoing);
    return 0.5F * (across * across + along * along);
}

MINIRT_INLINE Float refracted_cosine(Float incoming, Float ratio) {
    return sqrt(max(1.0F - ratio * ratio * (1.0F - incoming * incoming), 0));
}

/// Traces a batch from a `Bouncer`'s queue.
inline void find_bounce_hits(const Frame& frame, Bundle& rays, Hits& hits) {
    Floats leads;
    for (int i = 0; i < rays.size; i += lanes) {
        leads.set(i, max(rays.limit[i], 0));
        rays.limit.set(i, select(rays.limit[i] >= 0.0F, far_away, spent));
    }
    find_hits(frame, {rays, hits, frame.world, frame.world.has_glass ? &leads : nullptr});
}

/// Queues the reflected and refracted rays of a batch. They have no limit, so each keeps its lead in that place.
class Bouncer {
  public:
    Bouncer(const Pass& pass, int depth, const Batch& batch, const Surfaces& surfaces, RayQueue& queue)
        : draw_(pass, Draw::Use::blur, depth),
          blurs_(pass.frame.view.samples > 1),
          batch_(batch),
          surfaces_(surfaces),
          gloss_(surfaces.gloss),
          queue_(queue) {}

    /// All the refracted rays go first, so that rays that go the same way stay together in the queue.
    MINIRT_STAGE void bounce_all() const {
        Floats reflected;
        for (int i = 0; i < batch_.rays.size; i += lanes) {
            const Mask glass = gloss_.transmit[i] > 0.0F;
            reflected.set(i, any(glass) ? gloss_.reflect[i] + refract(i, glass) : gloss_.reflect[i]);
        }
        for (int i = 0; i < batch_.rays.size; i += lanes) {
            if (!any(reflected[i] > 0.0F)) continue;
            const Vec3 direction = mirrored(batch_.rays.direction[i], surfaces_.normal[i]);
            launch(i, gloss_.front[i], 0, direction, gloss_.true_normal[i], Vec3(reflected[i]));
        }
    }

  private:
    /// Returns the share that the glass reflects instead.
    MINIRT_INLINE Float refract(int i, Mask glass) const {
        const Vec3 direction = batch_.rays.direction[i];
        const Vec3 normal = surfaces_.normal[i];
        const Float incoming = clamp(-dot(direction, normal), 1e-6F, 1);
        const Float ratio = select(glass, gloss_.ratio[i], 1);
        const Float bend = select(glass, gloss_.bend[i], 1);
        const Float mirror = fresnel(incoming, refracted_cosine(incoming, ratio), ratio);
        const Vec3 refracted = direction * bend + normal * (bend * incoming - refracted_cosine(incoming, bend));
        const Vec3 share = select(glass, gloss_.colour[i] * (gloss_.transmit[i] * (1.0F - mirror)), Vec3(0.0F));
        const Float depth =
            2.0F * abs(dot(gloss_.behind[i] - batch_.rays[i].at(batch_.rays.limit[i]), gloss_.true_normal[i]));
        launch(i, gloss_.behind[i], depth, refracted, -gloss_.true_normal[i], share);
        return gloss_.transmit[i] * mirror;
    }

    /// `side` is the true normal on the side that the ray leaves by. The ray is drawn back from `origin` until it is
    /// `depth` farther from that side.
    MINIRT_INLINE void launch(int i, const Vec3& origin, Float depth, Vec3 direction, const Vec3& side,
                              const Vec3& share) const {
        const Vec3 carried = batch_.carried[i] * share;
        const Mask worthwhile = largest(carried) >= least_share;
        if (!any(worthwhile)) return;
        if (blurs_ && any(worthwhile & (gloss_.blur[i] > 0.0F))) {
            const auto [u, v] = draw_.in_disk(batch_.pixel[i]);
            direction = direction + sideways(direction, u, v) * gloss_.blur[i];
        }
        // Blur, bumps and smoothed normals can all aim a ray into its own surface.
        direction = unit(direction - side * (2.0F * min(dot(direction, side), 0)));
        const Float lead = depth / max(dot(direction, side), 0.01F);
        queue_.push(worthwhile,
                    {origin - direction * lead, direction, batch_.rays.travelled[i] + batch_.rays.limit[i], lead},
                    carried, batch_.pixel[i]);
    }

    Draw draw_;
    bool blurs_;
    const Batch& batch_;
    const Surfaces& surfaces_;
    const Gloss& gloss_;
    RayQueue& queue_;
};

MINIRT_KERNEL_END
