#pragma once

#include "render/kernel/simd/vec3.hpp"

MINIRT_KERNEL_BEGIN

/// Smooth noise from -1 to 1, and its slope.
struct Noise {
    Float value;
    Float along_x;
    Float along_z;
};

/// Random heights at whole coordinates, blended between.
MINIRT_INLINE Noise value_noise(Float x, Float z, std::uint32_t seed) {
    constexpr std::uint32_t per_column = 0x8DA6B343;
    constexpr std::uint32_t per_row = 0xD8163841;
    const Float column = floor(x);
    const Float row = floor(z);
    const Int cell = to_int(column) * per_column + to_int(row) * per_row + seed;
    const auto corner = [&](std::uint32_t step) {
        const Int key = cell + step;
        return to_float((key ^ (key >> 15)) * (key | 0x2C1B3C6DU)) * 0x1p-31F;
    };
    const Float a = corner(0);
    const Float east = corner(per_column) - a;
    const Float north = corner(per_row) - a;
    const Float twist = corner(per_column + per_row) - a - east - north;
    const Float u = x - column;
    const Float v = z - row;
    const Float eased_u = u * u * (3.0F - 2.0F * u);
    const Float eased_v = v * v * (3.0F - 2.0F * v);
    const Float eastwards = east + twist * eased_v;
    return {a + north * eased_v + eastwards * eased_u, eastwards * (6.0F * u * (1.0F - u)),
            (north + twist * eased_u) * (6.0F * v * (1.0F - v))};
}

/// Sums octaves of noise, each twice as fine and half as high as the last. Detail is damped where the land is already
/// steep, which carves smooth flanks and sharp ridges, as erosion does. Quilez, "Value noise derivatives", 2008.
struct Octaves {
    Float x;
    Float z;
    std::uint32_t seed;
    Float height = 0;  ///< From -1 to 1.
    Float slope_x = 0;
    Float slope_z = 0;
    float amplitude = 0.5F;  ///< Of the next octave. All that remain add up to less than twice this.

    /// `share` fades the octave out.
    MINIRT_INLINE void add(Float share) {
        const Noise noise = value_noise(x, z, seed);
        slope_x += noise.along_x;
        slope_z += noise.along_z;
        const Float damping = amplitude < 0.5F ? 1.0F + 0.18F * (slope_x * slope_x + slope_z * slope_z) : 1.0F;
        height += share * amplitude * noise.value / damping;
        // Turning each octave hides the grid.
        const Float turned = 1.6F * x - 1.2F * z + 0.37F;
        z = 1.2F * x + 1.6F * z + 0.61F;
        x = turned;
        seed += 0x9E3779B9;
        amplitude /= 2;
    }
};

MINIRT_KERNEL_END
