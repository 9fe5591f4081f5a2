#pragma once

#include "render/kernel/accel/medium.hpp"
#include "render/kernel/integrator/interaction_stage.hpp"

KERNEL_NAMESPACE_BEGIN

/// The stage that works out what is on each side of a glass surface.
class MediumStage {
  public:
    KERNEL MediumStage(const PathStream& paths, const Hits& hits, Interactions& interactions)
        : paths_(paths), hits_(hits), interactions_(interactions), lobes_(interactions.lobes(feature_transmission)) {}

    /// For a world in which every glass surface has air on one side.
    KERNEL_NOINLINE void run() const {
        for (int i = 0, size = paths_.rays.size; i < size; i += lanes) cross(i, Medium::air(), Medium::air());
    }

    /// For any world. `is_camera` and `radiance` are as `InteractionStage` had them.
    KERNEL_NOINLINE void run(TraversalContext& traversal, MediumFinder& finder, bool is_camera,
                             Vec3Column& radiance) const {
        lobes_.is_false_hit = {};
        for (int i = 0; i < paths_.rays.size; i += lanes) {
            const Mask is_glass = lobes_.transmission[i] > 0.0F;
            if (!any(is_glass)) continue;
            const Ray ray = paths_.rays[i];
            const Vec3 normal = lobes_.geometric_normal[i];
            const Medium near =
                finder.at(traversal, offset_origin(ray, normal, lobes_.offset[i]), is_glass, hits_.object[i]);
            const Medium far =
                finder.at(traversal, point_at(ray, ray.t_max) - normal * lobes_.offset[i], is_glass, hits_.object[i]);
            Vec3 fog(0.0F);
            const Float transmittance = add_fog(*traversal.render, paths_.rays, i, is_camera, fog);
            const Mask is_false_hit = is_glass && cross(i, near, far, transmittance);
            if (any(is_false_hit)) remove_surface(i, is_false_hit, transmittance);
            radiance.set(i, is_false_hit, fog);
        }
    }

  private:
    /// `near` and `far` are the other glass on each side. Returns the lanes that have the same glass on both.
    KERNEL Mask cross(int i, Medium near, Medium far, Float transmittance = 1) const {
        const HitSurfaces& surfaces = interactions_.surfaces;
        const Medium own{hits_.object[i] + 1U, lobes_.ior[i],
                         lobes_.tint[i] * (lobes_.transmission[i] / transmittance)};
        const Mask is_thin = surfaces.is_thin[i];
        const Mask is_mesh = surfaces.is_mesh[i];
        // A mesh's faces may be wound either way, so the ray remembers whether it is inside.
        const Mask enters = (is_mesh && paths_.medium[i] != own.priority) ||
                            (!is_mesh && dot(surfaces.normal[i], lobes_.geometric_normal[i]) > 0.0F);
        near = near.overlapped_by(!enters && !is_thin, own);
        far = far.overlapped_by(enters && !is_thin, own);
        lobes_.eta.set(i, near.ior / select(is_thin, own.ior, far.ior));
        lobes_.far_medium.set(i, select(is_thin, paths_.medium[i], far.priority));
        return !is_thin && is_same_glass(near, far);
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
