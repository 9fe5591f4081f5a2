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
    : count_(count), jitter_bits_(count == 1 ? 0 : ~0U >> (std::countr_zero(static_cast<unsigned>(count)) / 2)) {
    for (int index = 0; index < count; ++index) mean_ += as_fractions(sobol(index)) / static_cast<double>(count);
}

glm::vec2 Sampler::pixel_offset(int index) const { return as_fractions(sobol(index)) - mean_; }

SampleData Sampler::sample(int index, std::uint32_t seed, Use use, int depth, std::size_t light) const {
    constexpr std::uint32_t dimensions_per_bounce = static_cast<std::uint32_t>(Use::alpha) + 1;
    const auto dimension =
        static_cast<std::uint32_t>(static_cast<std::size_t>(use) + light) + dimensions_per_bounce * depth;
    const glm::uvec2 point = count_ == 1 ? glm::uvec2(1U << 31) : sobol(shuffled(index, dimension));
    return {point.x, point.y, jitter_bits_, seed + dimension * 0x9E3779B9U};
}

}  // namespace minirt
