#pragma once

// The sky and the fog, as the Whitted integrator shows them.

#include "render/kernel/integrator/path_queue.hpp"
#include "render/kernel/light/environment.hpp"
#include "render/kernel/sensor/film.hpp"

KERNEL_NAMESPACE_BEGIN

/// The sky in some directions, dithered so that its slow gradients show no bands.
KERNEL Vec3 dithered_sky(const EnvironmentData& sky, Texture panorama, const Vec3& direction, Float dither) {
    if (sky.kind == sky_uniform) return sky.horizon * sky.srgb_gain;
    return max(sky_radiance(sky, panorama, direction, 1) * sky.srgb_gain + Vec3(dither), Vec3(0.0F));
}

/// What the rays at i would see if they hit nothing. `is_camera` says that they come straight from it.
KERNEL Vec3 sky_ahead(const EnvironmentData& sky, Texture panorama, const PathStream& paths, int i, bool is_camera) {
    Float dither = 0;
    if (sky.kind != sky_uniform)
        dither =
            is_camera ? dither_pattern[i] : gather(dither_pattern.values.data(), paths.pixel[i] & (stream_size - 1U));
    return dithered_sky(sky, panorama, paths.rays.direction[i], dither);
}

/// The fraction of light that gets through the fog between the rays at i and their hits.
KERNEL Float transmittance_to_hit(const RenderContext& context, const RayStream& rays, int i, bool is_camera) {
    return fog_transmittance(context.environment, rays.t_max[i] + (is_camera ? context.origin.eye_distance : 0));
}

/// Puts the fog that a ray has come through in front of a surface's radiance, and returns the fraction of that which is
/// left. `is_camera` says that the ray at i comes straight from it.
KERNEL Float add_fog(const RenderContext& context, const RayStream& rays, int i, bool is_camera, Vec3& radiance) {
    if (context.environment.extinction == 0) return 1;
    const Float transmittance = transmittance_to_hit(context, rays, i, is_camera);
    const Vec3 fog = fog_radiance(context.environment, context.panorama, rays.direction[i], transmittance);
    radiance = mix(fog * context.environment.srgb_gain, radiance, transmittance);
    if (is_camera) radiance = max(radiance + Vec3(dither_pattern[i]), Vec3(0.0F));
    return transmittance;
}

KERNEL_NAMESPACE_END
