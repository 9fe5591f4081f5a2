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

float Sampler::stratum(int index, std::uint32_t seed) const {
    // Mixes the bits until the result is in range. Kensler, "Correlated multi-jittered sampling", 2013.
    const std::uint32_t mask = std::bit_ceil(static_cast<std::uint32_t>(count_)) - 1;
    auto place = static_cast<std::uint32_t>(index);
    do {
        for (std::uint32_t round = 0, key = seed; round < 4; ++round) {
            key = key * 0x9E3779B9U + 0x7F4A7C15U;
            place = (place * (key >> 20 | 1) + (key >> 10)) & mask;
            place ^= place >> (1 + round % 2);
        }
    } while (place >= static_cast<std::uint32_t>(count_));
    return (static_cast<float>(place) + 0.5F) / static_cast<float>(count_);
}

SampleData Sampler::sample(int index, std::uint32_t seed, Use use, int depth, std::size_t light) const {
    constexpr std::uint32_t dimensions_per_bounce = 2048;
    const auto dimension =
        static_cast<std::uint32_t>(static_cast<std::size_t>(use) + light) + dimensions_per_bounce * depth;
    const glm::uvec2 point = count_ == 1 ? glm::uvec2(1U << 31) : sobol(shuffled(index, dimension));
    return {point.x, point.y, jitter_bits_, seed + dimension * 0x9E3779B9U};
}

}  // namespace minirt
