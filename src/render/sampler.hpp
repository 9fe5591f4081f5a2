#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

#include "render/world/records.hpp"

namespace minirt {

/// The one source of sample points: Sobol's (0,2)-sequence, shuffled afresh for each pair of dimensions.
/// Burley, "Practical hash-based Owen scrambling", 2020.
///
/// For any one sample index, all pixels draw from the same cell of the unit square, so their rays stay together. Within
/// the cell each pixel has a point of its own, so nothing repeats visibly. A single sample is the middle of the square.
class Sampler {
  public:
    /// What a pair of dimensions is for. Each light has its own, from `light` on.
    enum class Use : std::uint32_t { lens, blur, light };

    explicit Sampler(int count);

    /// Where a sample crosses its pixel, measured from the middle.
    glm::vec2 pixel_offset(int index) const;

    /// `seed` tells one tile's pixels from another's.
    SampleData sample(int index, std::uint32_t seed, Use use, int depth = 0, std::size_t light = 0) const;

    /// The middle of one of `count` equal parts of 0 to 1. Each sample has its own, in an order that `seed` picks.
    float stratum(int index, std::uint32_t seed) const;

  private:
    int count_;
    glm::dvec2 mean_{};
};

}  // namespace minirt
