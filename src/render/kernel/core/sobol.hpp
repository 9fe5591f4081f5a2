#ifndef MINIRT_RENDER_KERNEL_CORE_SOBOL_HPP
#define MINIRT_RENDER_KERNEL_CORE_SOBOL_HPP

// The path tracer's sample points: the first two dimensions of Sobol's sequence, shuffled and scrambled afresh for each
// use. Burley, "Practical hash-based Owen scrambling", 2020.
//
// The pixels of a tile take consecutive runs of one sequence, in Morton order. So neighbours' points fill each other's
// gaps, and the noise is blue. Ahmed and Wonka, "Screen-space blue-noise diffusion of Monte Carlo sampling error via
// hierarchical ordering of pixels", 2020.

#include "render/kernel/core/sampler.hpp"

KERNEL_NAMESPACE_BEGIN

KERNEL Int reverse_bits(Int a) {
    a = (a & 0x55555555U) << 1 | ((a >> 1) & 0x55555555U);
    a = (a & 0x33333333U) << 2 | ((a >> 2) & 0x33333333U);
    a = (a & 0x0F0F0F0FU) << 4 | ((a >> 4) & 0x0F0F0F0FU);
    a = (a & 0x00FF00FFU) << 8 | ((a >> 8) & 0x00FF00FFU);
    return a << 16 | a >> 16;
}

/// Owen's scramble of a fraction whose bits are given in reverse. Each step changes a bit only by those below it.
/// Laine and Karras, "Stratified sampling for stochastic transparency", 2011, with Vegdahl's constants.
KERNEL Int owen_scramble(Int reversed, Int key) {
    reversed = reversed ^ (reversed * 0x3D20ADEAU);
    reversed = (reversed + key) * (key >> 16 | 1U);
    reversed = reversed ^ (reversed * 0x05526C56U);
    return reverse_bits(reversed ^ (reversed * 0x53A22864U));
}

/// The second dimension of Sobol's sequence, with its bits in reverse. Its matrix is Pascal's triangle modulo 2.
KERNEL Int sobol_second_dimension(Int index) {
    index = index ^ ((index >> 1) & 0x55555555U);
    index = index ^ ((index >> 2) & 0x33333333U);
    index = index ^ ((index >> 4) & 0x0F0F0F0FU);
    index = index ^ ((index >> 8) & 0x00FF00FFU);
    return index ^ (index >> 16);
}

/// Three random numbers that pick one shuffle and one scramble.
struct SobolKeys {
    Int shuffle;
    Int u;
    Int v;
};

KERNEL SobolKeys sobol_keys(Int seed) {
    const Int first = hash(seed);
    const SobolKeys keys = {first, hash(first + 1U), hash(first + 2U)};
    return keys;
}

/// A point of the square from 0 up to 1. `reversed_index` is the sample's index with its bits in reverse.
KERNEL Point2 sobol_point(Int reversed_index, SobolKeys keys) {
    const Int index = owen_scramble(reversed_index, keys.shuffle);
    const Point2 point = {to_unit_float(owen_scramble(index, keys.u)),
                          to_unit_float(owen_scramble(sobol_second_dimension(index), keys.v))};
    return point;
}

/// What a pair of random numbers is for. Each bounce has its own, and so does each light, from `dimension_light` on.
const uint dimension_pixel = 0U;
const uint dimension_lens = 1U;
const uint dimension_direction = 2U;
const uint dimension_choice = 3U;
const uint dimension_emitter_choice = 4U;
const uint dimension_emitter = 5U;
const uint dimension_sky = 6U;
const uint dimension_light_choice = 7U;
const uint dimension_light = 8U;

/// For the paths of the tile whose top left pixel is at x, y.
KERNEL SobolKeys path_keys(uint x, uint y, uint seed, uint dimension, uint depth) {
    return sobol_keys(hash(Int((y << 16 | x) + seed * 0x9E3779B9U)) + (dimension << 16 | depth));
}

KERNEL_NAMESPACE_END

#endif
