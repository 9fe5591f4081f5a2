#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

namespace minirt {

/// The one source of sample points: Sobol's (0,2)-sequence, shuffled afresh for each pair of dimensions.
/// Burley, "Practical hash-based Owen scrambling", 2020.
///
/// In any one pass all pixels draw from the same cell of the unit square, so their rays stay together; within the
/// cell each pixel has a point of its own, so nothing repeats visibly. A single sample is the middle of the square.
class Sampler {
  public:
    explicit Sampler(int count);

    int count() const { return count_; }

    /// Where a sample crosses its pixel, measured from the middle.
    glm::vec2 pixel_offset(int sample) const;

    /// Fractions of 2^32.
    glm::uvec2 point(int sample, std::uint32_t dimension) const;

    /// The low bits of `point`, which a pixel may flip without leaving the cell.
    std::uint32_t bits_within_cell() const { return within_cell_; }

  private:
    int count_;
    std::uint32_t within_cell_;
    glm::dvec2 mean_{};
};

}  // namespace minirt
