#include "render/sampler.hpp"

#include "render/sample_sequence.hpp"

namespace minirt {
namespace {

glm::dvec2 sobol_fractions(std::uint32_t index) { return glm::dvec2(sobol_x(index), sobol_y(index)) * 0x1p-32; }

}  // namespace

static_assert(uint(Sampler::Use::lens) == use_lens && uint(Sampler::Use::blur) == use_blur &&
              uint(Sampler::Use::light) == use_light);

Sampler::Sampler(int count) : count_(count) {
    for (int index = 0; index < count; ++index) mean_ += sobol_fractions(index) / static_cast<double>(count);
}

glm::vec2 Sampler::pixel_offset(int index) const { return sobol_fractions(index) - mean_; }

float Sampler::stratum(int index, std::uint32_t seed) const { return stratum_of(index, count_, seed); }

SampleData Sampler::sample(int index, std::uint32_t seed, Use use, int depth, std::size_t light) const {
    return sample_of(index, count_, seed, static_cast<uint>(use) + light, depth);
}

}  // namespace minirt
