#pragma once

#include "render/kernel/integrator/glass_crossing.hpp"
#include "render/kernel/integrator/interaction_stage.hpp"

KERNEL_NAMESPACE_BEGIN

/// The stage that works out what is on each side of a glass surface.
class MediumStage {
  public:
    KERNEL MediumStage(const PathStream& paths, const Hits& hits, Interactions& interactions)
        : paths_(paths), hits_(hits), interactions_(interactions), lobes_(interactions.lobes(feature_transmission)) {}

    /// For a world in which every glass surface has air on one side.
    KERNEL_NOINLINE void run() const {
        for (int i = 0, size = paths_.rays.size; i < size; i += lanes) cross(i, only_air());
    }

    /// For any world. `is_camera` and `radiance` are as `InteractionStage` had them.
    KERNEL_NOINLINE void run(const TraversalContext& traversal, bool is_camera, Vec3Column& radiance) const {
        lobes_.is_false_hit = {};
        for (int i = 0; i < paths_.rays.size; i += lanes) {
            const Mask is_glass = lobes_.transmission[i] > 0.0F;
            if (!any(is_glass)) continue;
            const OtherMedia others = find_other_media(traversal, paths_.rays, hits_, i, lobes_.geometric_normal[i],
                                                       lobes_.offset[i], is_glass);
            Vec3 fog(0.0F);
            const Float transmittance = add_fog(*traversal.render, paths_.rays, i, is_camera, fog);
            const Mask is_false_hit = is_glass && cross(i, others, transmittance);
            if (any(is_false_hit)) remove_surface(i, is_false_hit, transmittance);
            radiance.set(i, is_false_hit, fog);
        }
    }

  private:
    /// Returns the lanes that have the same glass on both sides.
    KERNEL Mask cross(int i, const OtherMedia& others, Float transmittance = 1) const {
        const Medium own{hits_.object[i] + 1U, lobes_.ior[i],
                         lobes_.tint[i] * (lobes_.transmission[i] / transmittance)};
        const GlassCrossing crossing =
            cross_glass(interactions_.surfaces, i, lobes_.geometric_normal[i], paths_.medium[i], own, others);
        lobes_.eta.set(i, crossing.eta);
        lobes_.far_medium.set(i, crossing.far_medium);
        return crossing.is_false_hit;
    }

    KERNEL void remove_surface(int i, Mask mask, Float transmittance) const {
        lobes_.is_false_hit.add(i, bits_of(mask));
        interactions_.albedo().set(i, mask, Vec3(0.0F));
        lobes_.remove_gloss(i, mask);
        lobes_.transmission.set(i, mask, transmittance);
        lobes_.tint.set(i, mask, Vec3(1.0F));
    }

    const PathStream& paths_;
    const Hits& hits_;
    Interactions& interactions_;
    Lobes& lobes_;
};

KERNEL_NAMESPACE_END
