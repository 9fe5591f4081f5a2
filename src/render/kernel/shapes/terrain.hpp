#ifndef MINIRT_RENDER_KERNEL_SHAPES_TERRAIN_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_TERRAIN_HPP

#include "render/kernel/shapes/box.hpp"
#include "render/kernel/shapes/noise.hpp"
#include "render/kernel/shapes/sphere_tracing.hpp"

KERNEL_NAMESPACE_BEGIN

/// A block of land: the part of a box that lies under a height field.
struct TerrainData {
    BoxData box;
    vec3 foot;  ///< The middle of the box's floor.
    vec3 eye;   ///< Detail fades with the distance from here.
    vec3 peak_colour;
    float frequency;
    float pixel_angle;
    uint seed;
    int octaves;
    MarchTolerance tolerance;
};

const float terrain_ranges_across = 2.6F;
const float terrain_steepest = 3.2F;         ///< In heights of the box for each range's width.
const float terrain_marched_pixels = 16.0F;  ///< The finest octave that rays hit.
const float terrain_shaded_pixels = 4.0F;    ///< The finest that tilts the normal.

KERNEL Float relative_height(TerrainData terrain, Vec3 point) {
    return (point.y - terrain.foot.y) * (1.0F / terrain.box.size.y);
}

/// The land under a point. Octaves under so many pixels wide fade out. With `stops_early`, so do those that could not
/// bring the land near the point.
KERNEL Octaves octaves_at(TerrainData terrain, Vec3 point, Mask mask, float pixels, bool stops_early) {
    const Vec3 p = (point - Vec3(terrain.foot)) * terrain.frequency;
    Octaves octaves = first_octave(p.x + 0.5F, p.z + 0.5F, terrain.seed);
    Float detail = inverse_sqrt(length_squared(point - Vec3(terrain.eye))) *
                   (1.0F / (pixels * terrain.pixel_angle * terrain.frequency));
    float amplitude = second_octave_amplitude;
    for (int count = 1; count < terrain.octaves; ++count) {
        Mask needed = mask && detail > 1.0F;
        if (stops_early)
            needed = needed &&
                     abs(relative_height(terrain, point) - octaves.height) < 2.0F * remaining_range(octaves, amplitude);
        if (!any(needed)) break;
        octaves = add_octave(octaves, terrain.seed + uint(count) * 0x9E3779B9U, amplitude,
                             select(needed, min(detail - 1.0F, 1.0F), 0.0F));
        detail *= 0.5F;
        amplitude *= octave_gain;
    }
    return octaves;
}

KERNEL_NOINLINE Octaves all_octaves_at(TerrainData terrain, Vec3 point, float pixels) {
    return octaves_at(terrain, point, Mask(true), pixels, false);
}

/// A place on a ray.
struct HeightSample {
    Float t;
    Float above;  ///< The land, or negative below it.
};

KERNEL HeightSample sample_height(TerrainData terrain, Ray ray, Float t, Mask mask) {
    const Vec3 point = point_at(ray, t);
    const Octaves land = octaves_at(terrain, point, mask, terrain_marched_pixels, true);
    const HeightSample result = {t, (relative_height(terrain, point) - land.height) * terrain.box.size.y};
    return result;
}

KERNEL HeightSample select_sample(Mask mask, HeightSample yes, HeightSample no) {
    const HeightSample result = {select(mask, yes.t, no.t), select(mask, yes.above, no.above)};
    return result;
}

KERNEL Float secant_root(HeightSample a, HeightSample b) { return mix(a.t, b.t, a.above / nonzero(a.above - b.above)); }

/// Closes in by false position, to within a pixel.
KERNEL Float crossing_between(TerrainData terrain, Ray ray, HeightSample before, HeightSample after, Mask mask) {
    for (int count = 0; count < 8 && any(mask); ++count) {
        const HeightSample middle = sample_height(terrain, ray, secant_root(before, after), mask);
        const Mask is_short = middle.above * before.above > 0.0F;
        before = select_sample(mask && is_short, middle, before);
        after = select_sample(mask && !is_short, middle, after);
        mask = mask && abs(middle.above) > terrain.pixel_angle * (ray.path_length + middle.t);
    }
    return secant_root(before, after);
}

/// A height field has no exact distance, but it has a steepest slope, and a ray can go until it could have hit land
/// that rises so steeply. The march ends when it has crossed the surface.
KERNEL_NOINLINE MarchResult march(TerrainData terrain, Ray ray, Mask mask) {
    const Interval inside = box_interval(terrain.box, ray);
    const Float start = max(inside.enter, ray.t_min);
    const Float end = min(inside.leave, ray.t_max);
    Mask is_marching = mask && start < end;
    MarchResult result = {no_hit, 0.0F};
    if (!any(is_marching)) return result;

    HeightSample before = sample_height(terrain, ray, start, is_marching);
    const Mask hits_wall = is_marching && inside.enter > ray.t_min && before.above < 0.0F;
    is_marching = is_marching && !hits_wall;
    const Float side = copy_sign(1.0F, before.above);
    const Float rise =
        terrain_steepest * terrain.box.size.y * terrain.frequency * hypot(ray.direction.x, ray.direction.z);
    const Float stride = side / max(rise - side * ray.direction.y, 1e-6F);
    HeightSample after = before;
    Mask has_crossed = Mask(false);
    for (int count = 0; count < max_march_steps && any(is_marching); ++count) {
        const Float least = (terrain.pixel_angle * (ray.path_length + before.t) + terrain.tolerance.absolute) *
                            (1.5F + 0.15F * float(count));
        const HeightSample next =
            sample_height(terrain, ray, min(before.t + max(before.above * stride, least), end), is_marching);
        const Mask crosses = is_marching && side * next.above <= 0.0F;
        after = select_sample(crosses, next, after);
        has_crossed = has_crossed || crosses;
        result.steps = select(is_marching, result.steps + 1.0F, result.steps);
        is_marching = is_marching && !crosses && next.t < end;
        before = select_sample(is_marching, next, before);
    }
    result.t = select(hits_wall, start, no_hit);
    if (any(has_crossed))
        result.t = select(has_crossed, crossing_between(terrain, ray, before, after, has_crossed), result.t);
    return end_march(result, is_marching, before.t);
}

/// Plants low down, bare rock where it is high or steep, and the peak's colour on top. Slopes see less sky.
KERNEL Vec3 ground_colour(Octaves land, Float flatness, Vec3 low, Vec3 peak) {
    const Float altitude = land.height - 0.04F * land.crest;
    const Vec3 plants =
        mix(low * Vec3(0.5F, 0.62F, 0.55F), low * Vec3(1.15F, 1.05F, 0.9F), smoothstep(-0.7F, 0.7F, land.crest));
    const Vec3 rock = mix(Vec3(0.46F, 0.42F, 0.38F), low, 0.1F) * (1.0F + 0.25F * land.crest);
    const Float rockiness = smoothstep(0.56F, 0.68F, altitude + 1.0F - flatness);
    const Float snow = smoothstep(0.73F, 0.77F, altitude + 0.3F * flatness);
    return mix(mix(plants, rock, rockiness), peak, snow) * (0.75F + 0.25F * flatness);
}

/// Shades the land with finer detail than rays hit.
KERNEL_NOINLINE SurfaceInteraction interaction_at(TerrainData terrain, Vec3 point, Vec3 colour) {
    const float scale = terrain.box.size.y;
    const Float h = 0.5F * terrain.pixel_angle * length(point) + 10.0F * terrain.tolerance.absolute;
    const Octaves here = all_octaves_at(terrain, point, terrain_shaded_pixels);
    const Float east = all_octaves_at(terrain, point + Vec3(h, 0.0F, 0.0F), terrain_shaded_pixels).height;
    const Float south = all_octaves_at(terrain, point + Vec3(0.0F, 0.0F, h), terrain_shaded_pixels).height;
    const Vec3 ground = safe_normalize(Vec3((here.height - east) * scale, h, (here.height - south) * scale));
    const Float depth =
        terrain.foot.y + all_octaves_at(terrain, point, terrain_marched_pixels).height * scale - point.y;
    const Mask on_wall =
        abs(signed_distance(terrain.box, point)) < 1e-5F * length(point) + terrain.tolerance.absolute && depth > 0.0F;
    SurfaceInteraction hit =
        make_interaction(point, select(on_wall, normal_at(terrain.box, point), ground),
                         ground_colour(here, select(on_wall, 0.0F, ground.y), colour, Vec3(terrain.peak_colour)));
    hit.terminator_offset = Vec3(0.0F, select(on_wall, 0.0F, depth), 0.0F);
    return hit;
}

KERNEL UV uv_at(TerrainData terrain, Vec3 point, Vec3 /*normal*/) {
    return planar_uv(-point.x, -point.z, terrain.box.size.x, terrain.box.size.z, terrain.box.size.x / 8.0F);
}

KERNEL_NAMESPACE_END

#endif
