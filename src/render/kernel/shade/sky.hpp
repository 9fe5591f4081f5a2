#pragma once

#include "render/frame.hpp"
#include "render/kernel/shade/texture.hpp"

MINIRT_KERNEL_BEGIN

/// Space is cut into cubes, and a few hold a star. A star is never drawn smaller than a pixel, or it would flicker.
inline Float starlight(const Vec3& direction, float pixel) {
    constexpr float cubes = 90;
    const Vec3 point = direction * cubes;
    const Vec3 cube(floor(point.x), floor(point.y), floor(point.z));
    const Int noise = hash(to_int(cube.x) * 0x8DA6B343U + to_int(cube.y) * 0xD8163841U + to_int(cube.z) * 0xCB1AB31FU);
    const Vec3 star = cube + Vec3(0.3F) + unpack_colour(noise) * 0.4F;
    const float size = std::clamp(0.9F * pixel * cubes, 0.08F, 0.3F);
    const Float glow = max(1.0F - length(across(star, direction)) / size, 0);
    const Float rank = fraction_of(hash(noise));
    const Float brightness = select(rank < 0.12F, 0.35F + square(square(rank / 0.12F)) * 2.5F, 0);
    return glow * brightness * std::min(0.12F / size, 1.0F) * smoothstep(0, 0.2F, direction.y);
}

MINIRT_STAGE Vec3 panorama_colour(const Mipmap& panorama, const Vec3& direction, float pixel) {
    const Float u = atan2(direction.x, -direction.z) * (0.5F / pi) + 0.5F;
    const Float v = atan2(length(direction.x, direction.z), direction.y) * (1 / pi);
    return look_up(panorama, mask_of(all_lanes), u, v, pixel * float(panorama.level(0).width) / (2 * pi),
                   {true, false});
}

/// The sun is where the first `sun` light is; at night the moon is there.
MINIRT_STAGE Vec3 day_or_night(const Backdrop& sky, const Vec3& direction, float pixel) {
    const Float haze = square(1.0F - max(direction.y, 0));
    const Vec3 air = mix(Vec3(sky.zenith), Vec3(sky.horizon), haze * haze * 0.6F + haze * 0.4F);
    const Float apart = length(direction - sky.towards_sun);
    const Float risen = smoothstep(0, 0.03F, direction.y);
    const Float disk = smoothstep(0.022F + pixel, 0.022F - pixel, apart) * risen;
    const Float halo = risen / (1.0F + square(apart * 9.0F));
    if (sky.kind == Sky::Kind::day) return mix(mix(air, sky.sun_colour, 0.85F * halo), Vec3(1.3F), disk);
    return mix(air + Vec3(0.10F, 0.12F, 0.17F) * halo + Vec3(starlight(direction, pixel)), {0.93F, 0.94F, 0.90F}, disk);
}

/// What a ray sees if it meets nothing.
MINIRT_INLINE Vec3 sky_colour(const Backdrop& sky, const Vec3& direction, float pixel) {
    if (sky.panorama != nullptr) return panorama_colour(*sky.panorama, direction, pixel);
    if (sky.kind != Sky::Kind::gradient) return day_or_night(sky, direction, pixel);
    return mix(Vec3(sky.horizon), Vec3(sky.zenith), max(direction.y, 0));
}

MINIRT_KERNEL_END
