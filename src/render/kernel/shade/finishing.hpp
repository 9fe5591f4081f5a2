#pragma once

#include "render/frame.hpp"
#include "render/kernel/shade/landing.hpp"
#include "render/kernel/shade/surfaces.hpp"

MINIRT_KERNEL_BEGIN

/// Where the description of some lanes of the vector at i goes.
struct Slot {
    Surfaces& surfaces;
    Vectors& colours;
    int i;
    Mask mask;

    MINIRT_INLINE void set(const Vec3& point, const Vec3& normal, const Vec3& albedo, const Vec3& colour) const {
        surfaces.point.set(i, mask, point);
        surfaces.normal.set(i, mask, normal);
        surfaces.albedo.set(i, mask, albedo);
        colours.set(i, mask, colour);
    }
};

/// `clear` is the share of the light that the fog lets through.
MINIRT_INLINE void write_gloss(const Slot& slot, const Finish& finish, const Patch& patch, const Landing& landing,
                               Float clear, bool thin) {
    const auto& [surfaces, colours, i, mask] = slot;
    Gloss& gloss = surfaces.gloss;
    if (!surfaces.shines && !surfaces.bounces) {
        for (int n = 0; n < bundle_size; n += lanes) {
            for (Floats* amount : {&gloss.specular, &gloss.reflect, &gloss.transmit}) amount->set(n, 0.0F);
        }
    }
    surfaces.shines = surfaces.shines || finish.specular > 0;
    surfaces.bounces = surfaces.bounces || finish.matte < 1;
    gloss.specular.set(i, mask, clear * finish.specular);
    gloss.shininess.set(i, mask, finish.shininess);
    if (finish.matte == 1) return;
    gloss.reflect.set(i, mask, clear * finish.reflect);
    gloss.blur.set(i, mask, finish.blur);
    gloss.true_normal.set(i, mask, patch.normal * landing.side);
    if (finish.transmit == 0) return;
    const Float ratio = thin ? Float(1 / finish.ior) : select(landing.side > 0.0F, 1 / finish.ior, finish.ior);
    gloss.transmit.set(i, mask, clear * finish.transmit);
    gloss.ratio.set(i, mask, ratio);
    gloss.bend.set(i, mask, thin ? Float(1.0F) : ratio);
    gloss.colour.set(i, mask, patch.colour);
    gloss.behind.set(i, mask, landing.behind);
}

/// Describes a patch that has any material at all, seen through any fog.
MINIRT_STAGE void write_finished(const Frame& frame, const Slot& slot, const Ray& ray, const Patch& patch,
                                 const Finish& finish, Clearance clearance, bool thin) {
    const Landing landing(ray, patch, clearance);
    const Backdrop& sky = frame.backdrop;
    const Float clear = sky.fog > 0 ? exp(ray.limit * (-1 / sky.fog)) : Float(1.0F);
    const bool flat = frame.view.mode == DisplayMode::flat;
    const Vec3 unlit = flat ? patch.colour : patch.colour * Vec3(frame.ambient * finish.matte + finish.emit);
    slot.set(landing.front, patch.smooth * landing.side, patch.colour * (clear * finish.diffuse),
             mix(sky.horizon, unlit, clear));
    if (!flat && (finish.specular > 0 || finish.matte < 1)) write_gloss(slot, finish, patch, landing, clear, thin);
    if (!flat && finish.matte < 1)
        slot.surfaces.gloss.front.set(slot.i, slot.mask, mirror_start(ray, patch, landing, clearance));
}

MINIRT_KERNEL_END
