#pragma once

#include <functional>
#include <random>

#include "minirt/render/post.hpp"

namespace minirt::testing {

/// What one pixel shows, with no noise.
struct TruePixel {
    glm::vec3 albedo{0.5F};
    glm::vec3 irradiance{1};
    glm::vec3 normal{0, 0, 1};
    float depth = 5;
    glm::vec3 emission{0};
    float bright_coverage = 0;  ///< Where it is not zero, all the emission is bright.

    glm::vec3 colour() const { return albedo * irradiance + emission; }
};

using TruePicture = std::function<TruePixel(int x, int y)>;

/// Passes as a path tracer would leave them. With `samples`, each is the light times an exponential random number.
inline RenderPasses passes_of(int width, int height, const TruePicture& truth, int samples = 0, unsigned seed = 1) {
    RenderPasses passes;
    passes.width = width;
    passes.height = height;
    for (Channels3* each : {&passes.colour, &passes.albedo, &passes.normal, &passes.emission, &passes.bright_emission})
        each->resize(passes.pixel_count());
    for (Channel* each : {&passes.depth, &passes.bright_coverage, &passes.luminance_squared})
        each->resize(passes.pixel_count());
    std::mt19937 random(seed);
    std::exponential_distribution<float> noise;
    for (std::size_t at = 0; at < passes.pixel_count(); ++at) {
        const TruePixel pixel = truth(static_cast<int>(at % width), static_cast<int>(at / width));
        glm::vec2 moments(samples == 0 ? 1 : 0);
        for (int n = 0; n < samples; ++n) {
            const float factor = noise(random);
            moments += glm::vec2(factor, factor * factor) / static_cast<float>(samples);
        }
        const glm::vec3 reflected = pixel.albedo * pixel.irradiance;
        const float luminance = glm::dot(reflected, glm::vec3(0.2126F, 0.7152F, 0.0722F));
        passes.colour.set(at, reflected * moments.x + pixel.emission);
        passes.albedo.set(at, pixel.albedo);
        passes.normal.set(at, pixel.normal);
        passes.emission.set(at, pixel.emission);
        passes.depth[at] = pixel.depth;
        passes.bright_emission.set(at, pixel.bright_coverage > 0 ? pixel.emission : glm::vec3(0));
        passes.bright_coverage[at] = pixel.bright_coverage;
        passes.luminance_squared[at] = luminance * luminance * moments.y;
    }
    return passes;
}

inline FloatImage finished(const RenderPasses& passes, int samples, Denoiser denoiser) {
    FloatImage picture;
    finish_passes(passes, samples, denoiser, picture);
    return picture;
}

/// The mean squared difference, relative to the second picture.
inline double relative_error(const FloatImage& picture, const FloatImage& truth) {
    double sum = 0;
    for (std::size_t at = 0; at < truth.pixel_count(); ++at) {
        const glm::vec3 difference = picture.colour[at] - truth.colour[at];
        sum += glm::dot(difference, difference / (truth.colour[at] * truth.colour[at] + 0.01F));
    }
    return sum / 3 / static_cast<double>(truth.pixel_count());
}

}  // namespace minirt::testing
