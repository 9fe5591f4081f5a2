#ifndef MINIRT_RENDER_KERNEL_LIGHT_LIGHT_HPP
#define MINIRT_RENDER_KERNEL_LIGHT_LIGHT_HPP

#include "render/kernel/core/sampler.hpp"

KERNEL_NAMESPACE_BEGIN

/// The way from a point to a light.
struct LightSample {
    Vec3 direction;
    Float t;  ///< The distance.
};

/// `target` is a place on the light or, for a sun, a unit vector towards it.
KERNEL LightSample sample_towards(LightData light, Vec3 target, Vec3 point) {
    LightSample result = {target, infinity};
    if (light.is_sun) return result;
    const Vec3 offset = target - point;
    const Float squared = length_squared(offset);
    const Float inverse = inverse_sqrt(squared);
    result.direction = offset * inverse;
    result.t = squared * inverse;
    return result;
}

/// A light shades a surface as if it were all at its centre. Its size only softens shadows.
KERNEL LightSample sample_centre(LightData light, Vec3 point) {
    return sample_towards(light, Vec3(light.position), point);
}

/// A point on a light that has a size, from one in the square from -1 to 1.
KERNEL LightSample sample_area(LightData light, Vec3 point, Vec3 to_centre, Point2 in_square) {
    const bool is_round = light.shape == light_sphere || light.shape == light_disk;
    const Point2 p = is_round ? square_to_disk(in_square) : in_square;
    Vec3 local = Vec3(p.u, 0.0F, p.v);
    if (light.shape == light_sphere) local = from_tangent_plane(to_centre, p.u, p.v);
    if (light.shape == light_triangle) {
        const Float fold = select(p.u + p.v > 0.0F, -0.5F, 0.5F);
        local = Vec3(1.0F / 6.0F + fold * p.u, 0.0F, 1.0F / 6.0F + fold * p.v);
    }
    const Vec3 target = Vec3(light.position) + light.extent * local;
    return sample_towards(light, light.is_sun ? safe_normalize(target) : target, point);
}

/// Whether the light is equally strong at every distance and in every direction.
KERNEL bool is_uniform(LightData light) { return light.inverse_falloff == 0.0F && !light.is_spot; }

/// The fraction of a light that its falloff and its cone let reach a point.
KERNEL Float attenuation(LightData light, LightSample to_light) {
    Float fraction = 1.0F;
    if (light.inverse_falloff > 0.0F) fraction = 1.0F / (1.0F + square(to_light.t * light.inverse_falloff));
    if (light.is_spot) {
        const Vec3 aside = to_light.direction + Vec3(light.axis);
        fraction *= smoothstep(light.outer_edge, light.inner_edge, dot(aside, aside));
    }
    return fraction;
}

/// A shadow ray stops a little short, so that a surface through the light does not block it. `march_error` is a pixel's
/// angle where every shape is marched, and otherwise zero.
KERNEL Float stopped_short(Float t, Float path_length, float march_error) {
    const float shadow_epsilon = 2e-5F;
    const float max_marched_epsilon = 2e-3F;
    const float path_weight = 0.25F;
    const float marched = march_error < max_marched_epsilon ? march_error : max_marched_epsilon;
    const float epsilon = marched > shadow_epsilon ? marched : shadow_epsilon;
    return max(t - epsilon * (t + path_weight * path_length), 1e-30F);
}

/// The path tracer lights what the camera sees with every light, if there are at most this many.
const uint few_lights = 8U;

KERNEL_NAMESPACE_END

#endif
