#pragma once

#include "render/kernel/shapes/box.hpp"
#include "render/kernel/shapes/landscape.hpp"
#include "render/kernel/trace/march.hpp"

MINIRT_KERNEL_BEGIN

/// A place on a ray.
struct Probe {
    Float along;
    Float above;  ///< The land, or negative below it.
};

MINIRT_INLINE Probe select(Mask mask, const Probe& yes, const Probe& no) {
    return {select(mask, yes.along, no.along), select(mask, yes.above, no.above)};
}

/// A block of land: the part of a box that lies under a height field.
template <>
struct Geometry<Terrain> : Ordinary {
    const Terrain& land;
    Geometry<Box> box;
    glm::vec3 foot;  ///< The middle of the box's floor.
    float frequency;
    float pixel;

    MINIRT_INLINE Geometry(const Posed& posed, const Eye& eye)
        : land(posed.as<Terrain>()),
          box(posed.axes, {land.position, world_up, land.width, land.height, land.width}, eye),
          foot(box.own.centre - glm::vec3(0, box.size.y / 2, 0)),
          frequency(ranges_across / float(land.width)),
          pixel(std::clamp(eye.pixel, 2e-4F, 2e-3F)) {
        error = 1e-6F * float(land.width + land.height);
        blur = 0.5F * pixel;
    }

    /// A height field has no exact distance, but it has a steepest slope, and a ray can go until it could have met
    /// land that rises so steeply. The march ends when it has crossed the surface.
    MINIRT_STAGE Marched march(const Ray& ray, Mask wanted) const {
        const Span inside = box.span(ray);
        const Float start = max(inside.enter, 0);
        const Float end = min(inside.leave, ray.limit);
        Mask going = wanted & (start < end);
        Marched result;
        if (!any(going)) return result;

        Probe before = probe(ray, start, going);
        const Mask wall = going & (inside.enter > 0.0F) & (before.above < 0.0F);
        going = going & ~wall;
        const Float side = copy_sign(1, before.above);
        const Float closing =
            steepest * box.size.y * frequency * length(ray.direction.x, ray.direction.z) - side * ray.direction.y;
        const Float stride = side / max(closing, 1e-6F);
        Probe after = before;
        Mask crossed = mask_of(0);
        for (int count = 0; count < most_steps && any(going); ++count) {
            const Float least =
                (pixel * (ray.travelled + before.along) + error) * (1.5F + 0.15F * static_cast<float>(count));
            const Probe next = probe(ray, min(before.along + max(before.above * stride, least), end), going);
            const Mask crossing = going & (side * next.above <= 0.0F);
            after = select(crossing, next, after);
            crossed = crossed | crossing;
            result.steps = select(going, result.steps + 1.0F, result.steps);
            going = going & ~crossing & (next.along < end);
            before = select(going, next, before);
        }
        result.distance = select(wall, start, missed);
        if (any(crossed))
            result.distance = select(crossed, crossing_between(ray, before, after, crossed), result.distance);
        result.give_up(going, before.along);
        return result;
    }

    /// Puts the point on the surface that rays meet, and shades it with finer detail than they do.
    MINIRT_STAGE void describe(Patch& patch) const {
        const Float step = 0.5F * pixel * length(patch.point) + 10 * error;
        const Octaves here = octaves_at(patch.point, shaded_pixels);
        const auto drop = [&](const Vec3& aside) {
            return (here.height - octaves_at(patch.point + aside, shaded_pixels).height) * box.size.y;
        };
        const Vec3 ground = unit({drop({step, 0, 0}), step, drop({0, 0, step})});
        const Float surface = foot.y + octaves_at(patch.point, marched_pixels).height * box.size.y;
        const Mask wall = (box.distance(patch.point) < 1e-5F * length(patch.point) + error) & (patch.point.y < surface);
        patch.normal = patch.smooth = select(wall, box.outwards(patch.point), ground);
        patch.point.y = select(wall, patch.point.y, surface);
        patch.colour = ground_cover(here, select(wall, 0, ground.y), patch.colour, land.peak / 255.0F);
    }

    Chart chart(const Vec3& point, const Vec3& /*normal*/) const {
        return flat_chart({-point.x, 0, -point.z}, box.size.x, box.size.z, box.size.x / 8);
    }

  private:
    static constexpr float ranges_across = 2.6F;
    static constexpr float steepest = 3.2F;      ///< In heights of the box for each range's width.
    static constexpr float marched_pixels = 16;  ///< The finest octave that rays meet.
    static constexpr float shaded_pixels = 4;    ///< The finest that tilts the normal.

    /// Plants low down, bare rock where it is high or steep, and the peak's colour on top. Slopes see less sky.
    static Vec3 ground_cover(const Octaves& at, Float flatness, const Vec3& low, const Vec3& peak) {
        const Float altitude = at.height - 0.04F * at.crest;
        const Vec3 plants =
            mix(low * Vec3(0.5F, 0.62F, 0.55F), low * Vec3(1.15F, 1.05F, 0.9F), smoothstep(-0.7F, 0.7F, at.crest));
        const Vec3 rock = mix(Vec3(0.46F, 0.42F, 0.38F), low, 0.1F) * (1.0F + 0.25F * at.crest);
        const Float bare = smoothstep(0.56F, 0.68F, altitude + 1.0F - flatness);
        const Float snow = smoothstep(0.73F, 0.77F, altitude + 0.3F * flatness);
        return mix(mix(plants, rock, bare), peak, snow) * (0.75F + 0.25F * flatness);
    }

    /// Adds octaves to each lane while `matters(octaves)`. Those under so many pixels wide fade out.
    template <class Matters>
    MINIRT_INLINE Octaves octaves_at(const Vec3& point, float pixels, const Matters& matters) const {
        const Vec3 p = (point - foot) * frequency;
        Octaves octaves(p.x + 0.5F, p.z + 0.5F, static_cast<std::uint32_t>(land.seed) * 0x85EBCA6BU + 0x27D4EB2FU);
        Float detail = inverse_sqrt(squared_length(point)) * (1 / (pixels * pixel * frequency));
        for (int count = 1; count < land.octaves; ++count) {
            const Mask needed = (detail > 1.0F) & matters(octaves);
            if (!any(needed)) break;
            octaves.add(select(needed, min(detail - 1.0F, 1), 0));
            detail *= 0.5F;
        }
        return octaves;
    }

    MINIRT_STAGE Octaves octaves_at(const Vec3& point, float pixels) const {
        return octaves_at(point, pixels, [](const Octaves&) { return mask_of(all_lanes); });
    }

    /// Well above the land, the first few octaves are enough to step by.
    MINIRT_INLINE Probe probe(const Ray& ray, Float along, Mask wanted) const {
        const Vec3 point = ray.at(along);
        const Float level = (point.y - foot.y) * (1 / box.size.y);
        const Octaves octaves = octaves_at(point, marched_pixels, [&](const Octaves& so_far) {
            return wanted & (abs(level - so_far.height) < 2.0F * so_far.unknown());
        });
        return {along, (level - octaves.height) * box.size.y};
    }

    /// Closes in by false position, to within a pixel.
    MINIRT_INLINE Float crossing_between(const Ray& ray, Probe before, Probe after, Mask wanted) const {
        const auto guess = [&] {
            return mix(before.along, after.along, before.above / nonzero(before.above - after.above));
        };
        for (int count = 0; count < 8 && any(wanted); ++count) {
            const Probe middle = probe(ray, guess(), wanted);
            const Mask short_of = middle.above * before.above > 0.0F;
            before = select(wanted & short_of, middle, before);
            after = select(wanted & ~short_of, middle, after);
            wanted = wanted & (abs(middle.above) > pixel * (ray.travelled + middle.along));
        }
        return guess();
    }
};

inline Marched march(const Geometry<Terrain>& terrain, const Ray& ray, Mask wanted) {
    return terrain.march(ray, wanted);
}

MINIRT_KERNEL_END
