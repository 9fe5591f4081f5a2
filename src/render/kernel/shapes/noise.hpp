#ifndef MINIRT_RENDER_KERNEL_SHAPES_NOISE_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_NOISE_HPP

#include "render/kernel/core/maths.hpp"

KERNEL_NAMESPACE_BEGIN

/// A random slope at a whole coordinate, which `key` names, times the way from there.
KERNEL Float corner_ramp(Int key, Float x, Float z) {
    const Int bits = (key ^ (key >> 15)) * key;
    return to_float(bits) * x + to_float(bits << 10) * z;
}

KERNEL Float ease(Float x) { return x * x * (3.0F - 2.0F * x); }

/// Smooth noise, nearly always from -0.5 to 0.5. Perlin, "An image synthesizer", 1985.
KERNEL Float gradient_noise(Float x, Float z, uint seed) {
    const uint per_column = 0x8DA6B343U;
    const uint per_row = 0xD8163841U;
    const Float column = floor(x);
    const Float row = floor(z);
    const Float u = x - column;
    const Float v = z - row;
    const Int cell = to_int(column) * per_column + to_int(row) * per_row + seed;
    const Float front = mix(corner_ramp(cell, u, v), corner_ramp(cell + per_column, u - 1.0F, v), ease(u));
    const Float back = mix(corner_ramp(cell + per_row, u, v - 1.0F),
                           corner_ramp(cell + (per_column + per_row), u - 1.0F, v - 1.0F), ease(u));
    return mix(front, back, ease(v)) * (1.0F / 2147483648.0F);
}

/// A sum of octaves of noise, each twice as fine as the last and about half as high. Folding the noise about zero makes
/// sharp ridges, and scaling it by the height so far leaves the valleys smooth: Musgrave's ridged multifractal.
struct Octaves {
    Float height;  ///< From 0 to 1.
    Float crest;   ///< Positive on ridges of any size, and negative in gullies.
    Float x;       ///< With `z`, where the last octave was read.
    Float z;
};

const float second_octave_amplitude = 0.66F;
const float octave_gain = 0.43F;

/// The first octave lays out ranges and basins.
KERNEL Octaves first_octave(Float x, Float z, uint seed) {
    const Octaves octaves = {0.12F + 0.36F * smoothstep(-0.45F, 0.45F, gradient_noise(x, z, seed)), 0.0F, x, z};
    return octaves;
}

/// The next octave's range: about the most that all the rest could add or take away.
KERNEL Float remaining_range(Octaves octaves, float amplitude) { return amplitude * min(octaves.height + 0.05F, 0.7F); }

/// `weight` fades the octave out.
KERNEL Octaves add_octave(Octaves octaves, uint seed, float amplitude, Float weight) {
    // Turning each octave hides the grid.
    const Float x = 1.6F * octaves.x - 1.2F * octaves.z + 0.37F;
    octaves.z = 1.2F * octaves.x + 1.6F * octaves.z + 0.61F;
    octaves.x = x;
    const Float ridge = weight * (square(max(1.0F - 1.5F * abs(gradient_noise(x, octaves.z, seed)), 0.0F)) - 0.5F);
    octaves.height += ridge * remaining_range(octaves, amplitude);
    octaves.crest = octaves.crest * (1.0F - 0.2F * weight) + ridge;
    return octaves;
}

KERNEL_NAMESPACE_END

#endif
