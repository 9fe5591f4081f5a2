#pragma once

#include <cassert>

#include "render/kernel/integrator/hit_surfaces.hpp"

KERNEL_NAMESPACE_BEGIN

/// What only some materials have. Every weight is already dimmed by the fog in front.
struct Lobes {
    FloatColumn specular;
    FloatColumn shininess;

    Vec3Column metal;  ///< The tint of metal's reflections and highlights. Set only if some material is metal.

    // These are set only if some material reflects or transmits.
    FloatColumn reflection;
    FloatColumn transmission;
    FloatColumn blur;
    Vec3Column geometric_normal;  ///< Faces the ray.
    FloatColumn offset;           ///< How far from the surface a new ray starts.

    // And these, only if some material transmits.
    FloatColumn ior;
    Vec3Column tint;

    // `MediumStage` sets the rest from them.
    FloatColumn eta;
    IntColumn far_medium;
    RayMask is_false_hit;  ///< The same glass is on both sides, so there is no surface here.

    /// Takes away some hits' highlights and mirrors.
    KERNEL void remove_gloss(int i, Mask mask) {
        for (FloatColumn* column : {&specular, &reflection, &blur}) column->set(i, mask, 0.0F);
        metal.set(i, mask, Vec3(0.0F));
    }
};

/// A stream's hits, ready for lights and for new rays. A miss has a zero normal, and so faces no light.
class Interactions {
  public:
    Vec3Column origin;  ///< Just in front of the surface, clear of rounding: new rays start here.
    Vec3Column normal;  ///< The one to shade by. It faces the ray.
    HitSurfaces surfaces;
    bool responds_to_light;  ///< False if every hit is on a clear mirror or clear glass.
    uint lobe_features;      ///< Which of a highlight, reflection, transmission and metal some hit has.

    /// The fraction of each colour of direct light that goes back along the ray. It takes the place of the colour.
    const Vec3Column& albedo() const { return surfaces.colour; }
    Vec3Column& albedo() { return surfaces.colour; }

    /// For a caller that has seen one of `features` in `lobe_features`.
    const Lobes& lobes([[maybe_unused]] uint features) const {
        assert((lobe_features & features) != 0);
        return lobes_;
    }
    Lobes& lobes([[maybe_unused]] uint features) {
        assert((lobe_features & features) != 0);
        return lobes_;
    }

  private:
    Lobes lobes_;
};

inline constexpr uint scattering_features = feature_reflection | feature_transmission;

KERNEL_NAMESPACE_END
