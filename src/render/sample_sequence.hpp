#ifndef MINIRT_RENDER_SAMPLE_SEQUENCE_HPP
#define MINIRT_RENDER_SAMPLE_SEQUENCE_HPP

// The arithmetic behind `Sampler`, for one of `count` samples. This file is both C++ and GLSL.

#include "render/world/records.hpp"

#ifdef __cplusplus
#include <glm/integer.hpp>

namespace minirt {
using glm::bitfieldReverse;
using glm::findLSB;
using glm::findMSB;
#define SEQUENCE_FUNCTION inline
#else
#define SEQUENCE_FUNCTION
#endif

/// What a pair of dimensions is for. Each light has its own, from `use_light` on.
const uint use_lens = 0U;
const uint use_blur = 1U;
const uint use_light = 2U;

/// The two coordinates of a point of Sobol's sequence, as fractions of 2^32.
SEQUENCE_FUNCTION uint sobol_x(uint index) { return bitfieldReverse(index); }

SEQUENCE_FUNCTION uint sobol_y(uint index) {
    uint y = 0U;
    for (uint column = 1U << 31; index != 0U; index >>= 1, column ^= column >> 1) {
        if ((index & 1U) != 0U) y ^= column;
    }
    return y;
}

/// Permutes the indices so that each aligned run of 2^k stays such a run.
SEQUENCE_FUNCTION uint shuffled_index(uint index, uint dimension) {
    uint bits = bitfieldReverse(index) + (dimension + 1U) * 0x9E3779B9U;
    bits ^= bits * 0x6C50B47CU;
    bits ^= bits * 0xB82F1E52U;
    bits ^= bits * 0xC7AFE638U;
    bits ^= bits * 0x8D22F6E6U;
    return bitfieldReverse(bits);
}

/// `seed` tells one tile's pixels from another's.
SEQUENCE_FUNCTION SampleData sample_of(uint index, uint count, uint seed, uint use, uint depth) {
    const uint dimensions_per_bounce = 2048U;
    const uint dimension = use + dimensions_per_bounce * depth;
    const SampleData middle = {1U << 31, 1U << 31, 0U, seed + dimension * 0x9E3779B9U};
    if (count == 1U) return middle;
    index = shuffled_index(index, dimension);
    const SampleData point = {sobol_x(index), sobol_y(index), ~0U >> (findLSB(count) / 2), middle.seed};
    return point;
}

/// The middle of one of `count` equal parts of 0 to 1. Each sample has its own, in an order that `seed` picks.
SEQUENCE_FUNCTION float stratum_of(uint index, uint count, uint seed) {
    // Mixes the bits until the result is in range. Kensler, "Correlated multi-jittered sampling", 2013.
    const uint mask = (1U << (findMSB(count - 1U) + 1)) - 1U;
    do {
        for (uint turn = 0U, key = seed; turn < 4U; ++turn) {
            key = key * 0x9E3779B9U + 0x7F4A7C15U;
            index = (index * (key >> 20 | 1U) + (key >> 10)) & mask;
            index ^= index >> (1U + turn % 2U);
        }
    } while (index >= count);
    return (float(index) + 0.5F) / float(count);
}

#ifdef __cplusplus
}  // namespace minirt
#endif

#endif
