#pragma once

#include "render/kernel/shade/sampling.hpp"
#include "render/kernel/shade/surfaces.hpp"

// What one light gives to a surface, if nothing is in the way.

MINIRT_KERNEL_BEGIN

/// The way from a point to a light.
struct Approach {
    Vec3 direction;
    Float distance;

    MINIRT_INLINE Approach(const Vec3& point, const Vec3& place, bool is_sun) : direction(place), distance(far_away) {
        if (is_sun) return;
        const Vec3 offset = place - point;
        const Float squared = squared_length(offset);
        const Float inverse = inverse_sqrt(squared);
        direction = offset * inverse;
        distance = squared * inverse;
    }
};

inline Float highlight(const Gloss& gloss, int i, const Vec3& mirrored_view, const Vec3& towards_light) {
    const Float cosine = min(dot(mirrored_view, towards_light), 1);
    // Most of a surface is so far from its highlight that the power is under e^-12.
    const Mask shiny = (gloss.specular[i] > 0.0F) & ((1.0F - cosine) * gloss.shininess[i] < 12.0F);
    if (!any(shiny)) return 0;
    return select(shiny, gloss.specular[i] * pow(cosine, gloss.shininess[i]), 0);
}

/// `plain` promises a light with neither cone nor falloff, and surfaces with no highlight.
template <bool plain>
MINIRT_INLINE Vec3 illumination(const FrameLight& light, const Approach& to_light, const Surfaces& surfaces,
                                const Bundle& rays, int i) {
    const Float cosine = max(dot(surfaces.normal[i], to_light.direction), 0);
    Vec3 returned = surfaces.albedo[i] * cosine;
    if constexpr (!plain) {
        if (surfaces.shines) {
            const Vec3 mirrored_view = mirrored(rays.direction[i], surfaces.normal[i]);
            returned = returned +
                       Vec3(select(cosine > 0.0F, highlight(surfaces.gloss, i, mirrored_view, to_light.direction), 0));
        }
        if (light.falloff > 0) returned = returned * (1.0F / (1.0F + square(to_light.distance * (1 / light.falloff))));
        if (light.is_spot) {
            const Vec3 aside = to_light.direction + light.aim;
            returned = returned * smoothstep(light.outer_edge, light.inner_edge, dot(aside, aside));
        }
    }
    return returned * light.power;
}

/// The way to this pass's point on a light that has a size.
inline Approach approach_part_of(const FrameLight& light, const Draw& draw, Int pixel, const Vec3& point,
                                 const Vec3& to_middle) {
    const bool round = light.form == Emitter::Form::ball || light.form == Emitter::Form::disk;
    const auto [u, v] = round ? draw.in_disk(pixel) : draw.in_square(pixel);
    Vec3 local(u, 0, v);
    if (light.form == Emitter::Form::ball) local = sideways(to_middle, u, v);
    if (light.form == Emitter::Form::triangle) {
        const Float fold = select(u + v > 0.0F, -0.5F, 0.5F);
        local = {1.0F / 6 + fold * u, 0, 1.0F / 6 + fold * v};
    }
    const Vec3 place = light.place + out_of(light.extent, local);
    return {point, light.is_sun ? unit(place) : place, light.is_sun};
}

MINIRT_KERNEL_END
