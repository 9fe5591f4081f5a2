#include "render/sampler.hpp"

#include <bit>
#include <glm/integer.hpp>
#include <initializer_list>

namespace minirt {
namespace {

glm::uvec2 sobol(std::uint32_t index) {
    glm::uvec2 point(glm::bitfieldReverse(index), 0);
    for (std::uint32_t column = 1U << 31; index != 0; index >>= 1, column ^= column >> 1) {
        if ((index & 1) != 0) point.y ^= column;
    }
    return point;
}

/// Permutes the indices so that each aligned run of 2^k stays such a run.
std::uint32_t shuffled(std::uint32_t index, std::uint32_t dimension) {
    std::uint32_t bits = glm::bitfieldReverse(index) + (dimension + 1) * 0x9E3779B9U;
    for (const std::uint32_t factor : {0x6C50B47CU, 0xB82F1E52U, 0xC7AFE638U, 0x8D22F6E6U}) bits ^= bits * factor;
    return glm::bitfieldReverse(bits);
}

glm::dvec2 as_fractions(const glm::uvec2& point) { return glm::dvec2(point) * 0x1p-32; }

}  // namespace

Sampler::Sampler(int count)
    : count_(count), within_cell_(count == 1 ? 0 : ~0U >> (std::countr_zero(static_cast<unsigned>(count)) / 2)) {
    for (int sample = 0; sample < count; ++sample) mean_ += as_fractions(sobol(sample)) / static_cast<double>(count);
}

glm::vec2 Sampler::pixel_offset(int sample) const { return as_fractions(sobol(sample)) - mean_; }

glm::uvec2 Sampler::point(int sample, std::uint32_t dimension) const {
    return count_ == 1 ? glm::uvec2(1U << 31) : sobol(shuffled(sample, dimension));
}

}  // namespace minirt
