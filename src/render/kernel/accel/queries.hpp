#pragma once

// What traversal does with a hit: keep the closest, or let it block a shadow ray.

#include <vector>

#include "render/kernel/accel/space.hpp"
#include "render/kernel/core/colour.hpp"
#include "render/kernel/material/medium.hpp"

KERNEL_NAMESPACE_BEGIN

/// What each ray of a stream hit first. The distance is the ray's `t_max`.
struct Hits {
    /// Zero for a miss; the other columns are then unset. For a hit within an instance it has the instance's tag, and
    /// its index is into `TraversalContext::hit_spaces`.
    IntColumn primitive;
    IntColumn inner_primitive;  ///< Of a hit within an instance, the primitive there.
    IntColumn object;
    FloatColumn steps;  ///< Of marching. Only counted for the heat map.
};

/// A surface that some rays might hit.
struct Candidate {
    Primitive primitive;
    std::uint32_t object;
    float epsilon;  ///< The error of its distances, as a fraction of the path's length.
};

struct ClosestHitQuery {
    static constexpr bool is_occlusion = false;

    /// A material with one of these needs its surface looked at before a hit counts.
    static constexpr uint filtered_features = feature_cutout;

    RayStream& rays;
    Hits& hits;

    static bool ignores(const Space& /*space*/, const PrimitiveAttributes& /*attributes*/) { return false; }

    /// Where two surfaces are one to within rounding, the later object wins, whichever is found first. Returns the
    /// lanes that this one wins.
    KERNEL Mask record(int i, const Ray& ray, Mask mask, Float t, const Candidate& candidate) const {
        return record(i, ray, mask, t, candidate, candidate.object);
    }

    /// For an instance of a group, where each lane has an object of its own.
    KERNEL Mask record(int i, const Ray& ray, Mask mask, Float t, const Candidate& candidate, Int object) const {
        const Float bias = select(signed_less(hits.object[i], object), -candidate.epsilon, candidate.epsilon);
        const Float biased = ray.starts_at_zero ? t + t * bias : t + (t + ray.path_length) * bias;
        const Mask wins = mask && biased < ray.t_max;
        rays.t_max.set(i, select(wins, t, ray.t_max));
        hits.primitive.set(i, wins, candidate.primitive.ref);
        hits.object.set(i, select(wins, object, hits.object[i]));
        return wins;
    }

    /// For the first surface that a stream is tested against. It sets every lane.
    KERNEL void record_first(int i, const Ray& ray, Mask mask, Float t, const Candidate& candidate) const {
        const Mask wins = mask && t < ray.t_max;
        rays.t_max.set(i, select(wins, t, ray.t_max));
        hits.primitive.set(i, select(wins, candidate.primitive.ref, Int(0U)));
        hits.object.set(i, candidate.object);
    }
};

/// What glass does to a shadow ray.
enum class GlassShadow : std::uint8_t { tinted, tinted_in_linear_light, opaque };

struct OcclusionQuery {
    static constexpr bool is_occlusion = true;
    static constexpr uint filtered_features = feature_cutout | feature_transmission;

    RayStream& rays;         ///< Those that are blocked become inactive.
    Vec3Column& throughput;  ///< What each ray carries. Glass tints it.
    UnshadowingObjects ignored;
    GlassShadow glass = GlassShadow::tinted;

    KERNEL bool ignores(const Space& space, const PrimitiveAttributes& attributes) const {
        return (attributes.object == ignored.lamp || attributes.object == ignored.stem) &&
               space.copy_of(attributes) == ignored.copy;
    }

    KERNEL void record(int i, const Ray& ray, Mask mask, Float t, const Candidate& /*candidate*/) const {
        occlude(i, ray, mask && t < ray.t_max);
    }

    KERNEL void occlude(int i, const Ray& ray, Mask mask) const {
        rays.t_max.set(i, select(mask, inactive, ray.t_max));
    }

    /// For a hit on glass. Where it `is_half`, two such hits make one.
    KERNEL void attenuate(int i, Mask mask, Float transmission, const Vec3& colour, Mask is_half = Mask(false)) const {
        if (glass == GlassShadow::opaque) return rays.t_max.set(i, mask, inactive);
        Vec3 tint = (glass == GlassShadow::tinted ? colour : linear_from_srgb(colour)) * transmission;
        if (any(is_half)) tint = select(is_half, Vec3(sqrt(tint.x), sqrt(tint.y), sqrt(tint.z)), tint);
        const Vec3 left = throughput[i] * tint;
        throughput.set(i, mask, left);
        rays.t_max.set(i, mask && max_component(left) < least_shadow_light, inactive);
    }
};

KERNEL_NAMESPACE_END
