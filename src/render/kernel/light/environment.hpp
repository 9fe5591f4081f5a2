#ifndef MINIRT_RENDER_KERNEL_LIGHT_ENVIRONMENT_HPP
#define MINIRT_RENDER_KERNEL_LIGHT_ENVIRONMENT_HPP

#include "render/kernel/core/sampler.hpp"
#include "render/kernel/material/texture.hpp"

KERNEL_NAMESPACE_BEGIN

/// Space is cut into cubes, and a few hold a star. A star is never drawn smaller than a pixel, or it would flicker.
KERNEL_NOINLINE Float starlight(Vec3 direction, float pixel_angle) {
    const float cubes = 90.0F;
    const Vec3 cube = floor(direction * cubes);
    const Int noise = hash(to_int(cube.x) * 0x8DA6B343U + to_int(cube.y) * 0xD8163841U + to_int(cube.z) * 0xCB1AB31FU);
    const Vec3 star = cube + Vec3(0.3F) + unpack_colour(noise) * 0.4F;
    const Float size = clamp(0.9F * pixel_angle * cubes, 0.08F, 0.3F);
    const Float glow = max(1.0F - length(perpendicular_part(star, direction)) / size, 0.0F);
    const Float rank = to_unit_float(hash(noise));
    const Float brightness = select(rank < 0.12F, 0.35F + square(square(rank / 0.12F)) * 2.5F, 0.0F);
    return glow * brightness * min(0.12F / size, 1.0F) * smoothstep(0.0F, 0.2F, direction.y);
}

/// The direction that the sky's turn has brought to this one.
KERNEL Vec3 before_turn(EnvironmentData sky, Vec3 direction) {
    if (sky.turn == 0.0F) return direction;
    const Float cosine = cos(Float(2.0F * pi * sky.turn));
    const Float sine = sin(Float(2.0F * pi * sky.turn));
    return Vec3(cosine * direction.x - sine * direction.z, direction.y, sine * direction.x + cosine * direction.z);
}

/// The sun is where the first `sun` light is; at night the moon is there.
KERNEL Vec3 day_or_night(EnvironmentData sky, Vec3 direction, Float sharpness) {
    const float disk_radius = 0.022F;
    const Float haze = square(1.0F - max(direction.y, 0.0F));
    Vec3 colour = mix(Vec3(sky.zenith), Vec3(sky.horizon), haze * haze * 0.6F + haze * 0.4F);
    if (!any(direction.y > 0.0F)) return colour;
    const Float apart_squared = length_squared(direction - Vec3(sky.to_sun));
    const Float risen = smoothstep(0.0F, 0.03F, direction.y);
    const Float halo = risen / (1.0F + 81.0F * apart_squared);
    const bool is_day = sky.kind == sky_day;
    colour = is_day ? mix(colour, Vec3(sky.sun_colour), 0.85F * halo) : colour + Vec3(0.10F, 0.12F, 0.17F) * halo;
    if (!any(sharpness > 0.0F)) return colour;
    if (!is_day) colour = colour + Vec3(starlight(before_turn(sky, direction), sky.pixel_angle) * sharpness);
    const Float disk = smoothstep(disk_radius + sky.pixel_angle, disk_radius - sky.pixel_angle, sqrt(apart_squared));
    return mix(colour, is_day ? Vec3(1.3F) : Vec3(0.93F, 0.94F, 0.90F), disk * risen * sharpness);
}

/// Where a direction lies on the panorama: u from 0 to 1 across it, and v from 0 at the zenith to 1 straight down.
KERNEL Point2 panorama_uv(EnvironmentData sky, Vec3 direction) {
    const Float u = atan2(sky.is_mirrored ? -direction.x : direction.x, -direction.z) * (0.5F / pi) +
                    (sky.is_mirrored ? 0.5F - sky.turn : 0.5F + sky.turn);
    const Point2 uv = {u - floor(u), atan2(hypot(direction.x, direction.z), direction.y) * (1.0F / pi)};
    return uv;
}

/// The reverse of `panorama_uv`. It gives a unit vector.
KERNEL Vec3 panorama_direction(EnvironmentData sky, Point2 uv) {
    const Float azimuth = ((sky.is_mirrored ? 0.5F - uv.u : uv.u - 0.5F) - sky.turn) * (2.0F * pi);
    const Float radius = sin(uv.v * pi);
    return Vec3(radius * sin(azimuth), cos(uv.v * pi), -radius * cos(azimuth));
}

KERNEL_NOINLINE Vec3 panorama_radiance(EnvironmentData sky, Texture panorama, Vec3 direction, Float sharpness) {
    const float blurred_angle = 0.4F;
    const Point2 uv = panorama_uv(sky, direction);
    const Float angle = max(blurred_angle * square(1.0F - sharpness), sky.pixel_angle);
    const TextureSampler how = {true, false, false, false};
    const Float texels = angle * (float(level_width(panorama, 0)) / (2.0F * pi));
    return trilinear(panorama, Mask(true), uv.u, uv.v, texels, how).colour;
}

/// What a ray sees if it hits nothing. With a `sharpness` of 0 in place of 1, it has no sun, moon or stars, and a
/// panorama is blurred. It is in sRGB, and leaves out the sky's brightness.
KERNEL Vec3 sky_radiance(EnvironmentData sky, Texture panorama, Vec3 direction, Float sharpness) {
    if (sky.kind == sky_uniform) return Vec3(sky.horizon);
    if (sky.kind == sky_gradient) return mix(Vec3(sky.horizon), Vec3(sky.zenith), max(direction.y, 0.0F));
    if (sky.kind == sky_panorama) return panorama_radiance(sky, panorama, direction, sharpness);
    return day_or_night(sky, direction, sharpness);
}

/// The fraction of a surface's light that gets through this much fog.
KERNEL Float fog_transmittance(EnvironmentData sky, Float t) { return exp(t * -sky.extinction); }

/// The sky's details show through fog only once the surface is lost, so that the sun does not shine through a hazy
/// mountain.
KERNEL Float fog_sharpness(Float transmittance) { return smoothstep(0.02F, 0.002F, transmittance); }

/// What takes the place of the light that fog removes: the sky behind.
KERNEL Vec3 fog_radiance(EnvironmentData sky, Texture panorama, Vec3 direction, Float transmittance) {
    return sky_radiance(sky, panorama, direction, fog_sharpness(transmittance));
}

KERNEL_NAMESPACE_END

#endif
