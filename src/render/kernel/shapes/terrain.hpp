#pragma once

#include "render/kernel/shapes/box.hpp"
#include "render/kernel/shapes/landscape.hpp"
#include "render/kernel/trace/march.hpp"

MINIRT_KERNEL_BEGIN

/// A block of land: the part of a box that lies under a height field.
template <>
struct Geometry<Terrain> : Ordinary {
    static constexpr float hills_across = 7;
    const Terrain& land;
    Geometry<Box> box;
    float half_height;
    float frequency;
    float pixel;

    MINIRT_INLINE Geometry(const Posed& posed, const Eye& eye)
        : land(posed.as<Terrain>()),
          box(posed.axes, {land.position, world_up, land.width, land.height, land.width}, eye),
          half_height(float(land.height / 2)),
          frequency(hills_across / float(land.width)),
          pixel(std::clamp(eye.pixel, 2e-4F, 4e-3F)) {
        error = 1e-6F * float(land.width + land.height);
        blur = 0.5F * pixel;
    }

    /// A height field has no exact distance, but it has a steepest slope, and a ray can safely go until it could
    /// have met land that rises so steeply. The march ends when it has crossed the surface.
    MINIRT_STAGE Marched march(const Ray& ray, Mask wanted) const {
        const Span inside = box.span(ray);
        const Float end = min(inside.leave, ray.limit);
        Float along = max(inside.enter, 0);
        Mask going = wanted & (along < end);
        Marched result;
        if (!any(going)) return result;

        const Float level = length(ray.direction.x, ray.direction.z);
        Probe before = probe(ray.at(along), level, ray.direction.y, going);
        const Mask wall = going & (inside.enter > 0.0F) & (before.above < 0.0F);
        result.distance = select(wall, along, far_away);
        going = going & ~wall;
        for (int count = 0; count < most_steps && any(going); ++count) {
            const Float least = (pixel * (ray.travelled + along) + error) * (1 + static_cast<float>(count) / 24);
            const Float step = min(max(before.safe, least), end - along);
            const Probe after = probe(ray.at(along + step), level, ray.direction.y, going);
            const Mask crossed = going & (before.above * after.above <= 0.0F);
            const Float share = before.above / nonzero(before.above - after.above);
            result.distance = select(crossed, along + step * share, result.distance);
            result.steps = select(going, result.steps + 1.0F, result.steps);
            going = going & ~crossed & (step < end - along);
            along = select(going, along + step, along);
            before = after;
        }
        result.give_up(going, along);
        return result;
    }

    /// Puts the point on the surface, and colours it: the object's colour low down, bare rock on steep slopes, and
    /// the peak's colour high up where it is not too steep.
    MINIRT_STAGE void describe(Patch& patch) const {
        const Vec3 p = patch.point - box.own.centre();
        const Float step = 0.5F * pixel * length(patch.point) + 10 * error;
        const Float here = height_at(patch.point);
        const Vec3 ground = unit(
            {here - height_at(patch.point + Vec3(step, 0, 0)), step, here - height_at(patch.point + Vec3(0, 0, step))});
        const Mask wall = (box.distance(patch.point) < 1e-5F * length(patch.point) + error) & (p.y < here);
        patch.normal = patch.smooth = select(wall, box.normal(patch.point), ground);
        patch.point.y = select(wall, patch.point.y, patch.point.y + (here - p.y));

        const Float patchy = value_noise(p.x * (23 * frequency), p.z * (23 * frequency), seed()).value;
        const Float altitude = p.y * (1 / half_height) + 0.05F * patchy;
        const Vec3 rock = mix(Vec3(0.43F, 0.39F, 0.35F), patch.colour, 0.15F) * (0.95F + 0.1F * patchy);
        const Float flatness = patch.normal.y;
        const Float bare = max(smoothstep(0.82F, 0.68F, flatness), smoothstep(0.1F, 0.3F, altitude));
        const Float snow = smoothstep(0.22F, 0.36F, altitude) * smoothstep(0.55F, 0.72F, flatness + 0.25F * altitude);
        patch.colour = mix(mix(patch.colour * (0.92F + 0.08F * patchy), rock, bare), Vec3(land.peak / 255.0F), snow);
    }

    Chart chart(const Vec3& point, const Vec3& /*normal*/) const {
        return flat_chart({-point.x, 0, -point.z}, box.size.x, box.size.z, box.size.x / 8);
    }

  private:
    struct Probe {
        Float above;  ///< The land, or negative below it.
        Float safe;   ///< How far the ray can go.
    };

    std::uint32_t seed() const { return static_cast<std::uint32_t>(land.seed) * 0x85EBCA6BU + 0x27D4EB2FU; }

    /// Adds octaves until `enough(octaves)`. Those finer than a few pixels, as the eye sees them, fade out.
    template <class Enough>
    MINIRT_INLINE Float height_at(const Vec3& point, const Enough& enough) const {
        const Vec3 p = point - box.own.centre();
        Octaves octaves{p.x * frequency + 0.5F, p.z * frequency + 0.5F, seed()};
        Float detail = inverse_sqrt(squared_length(point)) * (1 / (3 * pixel * frequency));
        octaves.add(1);
        for (int count = 1; count < land.octaves && !enough(octaves, detail > 1.0F); ++count) {
            octaves.add(clamp(detail - 1.0F, 0, 1));
            detail *= 0.5F;
        }
        return octaves.height * half_height;
    }

    MINIRT_STAGE Float height_at(const Vec3& point) const {
        return height_at(point, [](const Octaves&, Mask visible) { return !any(visible); });
    }

    /// Well above the land, the first few octaves and a bound on the rest are enough to step by.
    MINIRT_INLINE Probe probe(const Vec3& point, Float level, Float rise, Mask wanted) const {
        const Float y = point.y - box.own.centre().y;
        float rest = 0;
        const Float above = y - height_at(point, [&](const Octaves& octaves, Mask visible) {
                                const float bound = 2 * octaves.amplitude * half_height;
                                const Mask unsure =
                                    wanted & visible & (abs(y - octaves.height * half_height) < 2.5F * bound);
                                rest = any(unsure) ? 0 : bound;
                                return rest > 0;
                            });
        const float steepest = 1.6F * half_height * frequency;
        const Float clear = max(abs(above) - 0.7F * rest, 0.5F * abs(above));
        return {above, clear / max(steepest * level - copy_sign(1, above) * rise, 1e-6F)};
    }
};

inline Marched march(const Geometry<Terrain>& terrain, const Ray& ray, Mask wanted) {
    return terrain.march(ray, wanted);
}

MINIRT_KERNEL_END
