#pragma once

#include "render/frame.hpp"
#include "render/kernel/simd/vec3.hpp"

MINIRT_KERNEL_BEGIN

struct Pair {
    Float u;
    Float v;
};

/// A pass's point in one pair of the sampler's dimensions, for any pixel.
class Draw {
  public:
    enum class Use : std::uint32_t { lens, blur, light };

    Draw() = default;
    Draw(const Pass& pass, Use use, int depth = 0, std::size_t light = 0)
        : dimension_(static_cast<std::uint32_t>(use) + static_cast<std::uint32_t>(light) + 2048 * depth),
          shared_(pass.frame.sampler.point(pass.sample, dimension_)),
          own_bits_(pass.frame.sampler.bits_within_cell()),
          tile_(pass.tile) {}

    /// Even over the square from -1 to 1.
    MINIRT_INLINE Pair in_square(Int pixel) const {
        const Int noise = hash(pixel + (tile_ + dimension_ * 0x9E3779B9U));
        return {2.0F * fraction_of((noise & own_bits_) ^ shared_.x) - 1.0F,
                2.0F * fraction_of((hash(noise) & own_bits_) ^ shared_.y) - 1.0F};
    }

    /// Even over the unit disk. Shirley and Chiu, "A low distortion map between disk and square", 1997.
    MINIRT_INLINE Pair in_disk(Int pixel) const {
        const auto [u, v] = in_square(pixel);
        const Mask wide = abs(u) > abs(v);
        const Float radius = select(wide, u, v);
        const Float angle = (pi / 4) * select(wide, v, u) / nonzero(radius);
        // Within an eighth of a turn, three terms of the sine are plenty.
        const Float sine = angle * (1.0F - angle * angle * (1.0F / 6 - angle * angle * (1.0F / 120)));
        const Float cosine = sqrt(1.0F - sine * sine);
        return {radius * select(wide, cosine, sine), radius * select(wide, sine, cosine)};
    }

  private:
    std::uint32_t dimension_ = 0;
    glm::uvec2 shared_{};
    std::uint32_t own_bits_ = 0;
    std::uint32_t tile_ = 0;
};

MINIRT_KERNEL_END
