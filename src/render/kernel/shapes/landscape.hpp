#pragma once

#include "render/kernel/simd/vec3.hpp"

MINIRT_KERNEL_BEGIN

/// Smooth noise, nearly always from -0.5 to 0.5: a random slope at each whole coordinate, blended between.
/// Perlin, "An image synthesizer", 1985.
MINIRT_INLINE Float gradient_noise(Float x, Float z, std::uint32_t seed) {
    constexpr std::uint32_t per_column = 0x8DA6B343;
    constexpr std::uint32_t per_row = 0xD8163841;
    const Float column = floor(x);
    const Float row = floor(z);
    const Float u = x - column;
    const Float v = z - row;
    const Int cell = to_int(column) * per_column + to_int(row) * per_row + seed;
    const auto ramp = [&](std::uint32_t corner, Float east, Float north) {
        const Int key = cell + corner;
        const Int bits = (key ^ (key >> 15)) * key;
        return to_float(bits) * east + to_float(bits << 10) * north;
    };
    const auto eased = [](Float share) { return share * share * (3.0F - 2.0F * share); };
    const Float near = mix(ramp(0, u, v), ramp(per_column, u - 1.0F, v), eased(u));
    const Float far = mix(ramp(per_row, u, v - 1.0F), ramp(per_column + per_row, u - 1.0F, v - 1.0F), eased(u));
    return mix(near, far, eased(v)) * 0x1p-31F;
}

/// Sums octaves of noise, each twice as fine as the last and about half as high. Folding the noise about zero makes
/// sharp ridges, and scaling it by the height so far leaves the valleys smooth: Musgrave's ridged multifractal.
class Octaves {
  public:
    Float height;  ///< From 0 to 1.
    Float crest;   ///< Positive on ridges of any size, and negative in gullies.

    /// The first octave lays out ranges and basins.
    MINIRT_INLINE Octaves(Float x, Float z, std::uint32_t seed) : crest(0), x_(x), z_(z), seed_(seed) {
        height = 0.12F + 0.36F * smoothstep(-0.45F, 0.45F, next_noise());
    }

    /// `share` fades the octave out.
    MINIRT_INLINE void add(Float share) {
        const Float ridge = share * (square(max(1.0F - 1.5F * abs(next_noise()), 0)) - 0.5F);
        height += ridge * unknown();
        crest = crest * (1.0F - 0.2F * share) + ridge;
        amplitude_ *= 0.43F;
    }

    /// The next octave's range: about the most that all the rest could add or take away.
    MINIRT_INLINE Float unknown() const { return amplitude_ * min(height + 0.05F, 0.7F); }

  private:
    MINIRT_INLINE Float next_noise() {
        const Float noise = gradient_noise(x_, z_, seed_);
        // Turning each octave hides the grid.
        const Float turned = 1.6F * x_ - 1.2F * z_ + 0.37F;
        z_ = 1.2F * x_ + 1.6F * z_ + 0.61F;
        x_ = turned;
        seed_ += 0x9E3779B9;
        return noise;
    }

    Float x_;
    Float z_;
    std::uint32_t seed_;
    float amplitude_ = 0.66F;
};

MINIRT_KERNEL_END
