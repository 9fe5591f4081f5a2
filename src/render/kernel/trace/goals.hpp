#pragma once

#include "render/kernel/trace/bundle.hpp"
#include "render/world/world.hpp"

// What a search does with a hit: keep the nearest, or let it dim a shadow ray.

MINIRT_KERNEL_BEGIN

/// One surface, as a leaf reports it.
struct Found {
    Primitive primitive;
    Paint paint;
    float tolerance;         ///< The error of its distances, as a share of the way travelled.
    std::uint32_t face = 0;  ///< Of a mesh.
};

/// What each ray of a bundle met first. The distance is the ray's limit.
struct Hits {
    Ints primitive;  ///< Zero for nothing; the others are then unset.
    Ints object;
    Ints face;
    Floats steps;  ///< Only counted for the heat map.
};

MINIRT_INLINE float transmit_of(const World& world, const Found& found) {
    return world.has_glass ? world.finishes[found.paint.material].transmit : 0;
}

struct NearestHit {
    static constexpr bool casts_shadow = false;
    Bundle& rays;
    Hits& hits;
    const World& world;

    /// A refracted ray starts just before the glass that it crosses, so that it meets a floor on which that lies. To
    /// glass, it starts this much farther on.
    const Floats* leads = nullptr;

    MINIRT_INLINE bool has_lead(const Found& found) const { return leads != nullptr && transmit_of(world, found) > 0; }

    /// The ray with which to test a surface.
    MINIRT_INLINE Ray aim(const Ray& ray, int i, const Found& found) const {
        if (ray.from_eye || !has_lead(found)) [[likely]]
            return ray;
        return {ray.at((*leads)[i]), ray.direction, ray.travelled, ray.limit};
    }

    /// Where two surfaces are one to within rounding, the later object wins, whichever is met first.
    template <bool has_faces = false>
    MINIRT_INLINE void take(int i, Mask mask, Float distance, const Found& found) const {
        mask = mask & (distance > 0.0F);
        if (has_lead(found)) [[unlikely]]
            distance += (*leads)[i];
        const Float give = select(hits.object[i] < found.paint.object, -found.tolerance, found.tolerance);
        const Mask wins = mask & (distance + distance * give < rays.limit[i] - rays.travelled[i] * give);
        rays.limit.set(i, select(wins, distance, rays.limit[i]));
        hits.primitive.set(i, wins, found.primitive.link);
        hits.object.set(i, select(wins, found.paint.object, hits.object[i]));
        if constexpr (has_faces) hits.face.set(i, wins, found.face);
    }
};

struct AnyHit {
    static constexpr bool casts_shadow = true;
    Bundle& rays;
    Vectors& light;  ///< What each ray carries. Glass tints it; anything else spends the ray.
    const World& world;
    std::uint32_t lamp;

    MINIRT_INLINE static Ray aim(const Ray& ray, int /*i*/, const Found& /*found*/) { return ray; }

    template <bool has_faces = false>
    MINIRT_INLINE void take(int i, Mask mask, Float distance, const Found& found) const {
        if (found.paint.object == lamp) return;
        Mask blocked = mask & (distance > 0.0F) & (distance < rays.limit[i]);
        if (const float transmit = transmit_of(world, found); transmit > 0) {
            light.set(i, blocked, light[i] * Vec3(transmit * found.paint.colour));
            blocked = blocked & (largest(light[i]) < 1e-5F);
        }
        rays.limit.set(i, select(blocked, spent, rays.limit[i]));
    }
};

MINIRT_KERNEL_END
