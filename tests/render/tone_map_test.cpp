// From linear light to the levels in a picture.

#include <cmath>
#include <glm/common.hpp>
#include <limits>

#include "render/pictures.hpp"
#include "render/synthetic_passes.hpp"

namespace minirt::testing {
namespace {

/// The equations of the Khronos PBR Neutral specification, then sRGB, from 0 to 255.
dvec3 specified_levels(const dvec3& in) {
    const double x = std::min({in.r, in.g, in.b});
    dvec3 out = in - (x <= 0.08 ? x - x * x / 0.16 : 0.04);
    if (const double p = std::max({out.r, out.g, out.b}); p > 0.76) {
        const double pn = 1 - 0.24 * 0.24 / (p + 1 - 2 * 0.76);
        const double g = 1 / (0.15 * (p - pn) + 1);
        out = out * (pn / p * g) + pn * (1 - g);
    }
    for (int n = 0; n < 3; ++n)
        out[n] = out[n] <= 0.0031308 ? 12.92 * out[n] : 1.055 * std::pow(out[n], 1 / 2.4) - 0.055;
    return 255.0 * out;
}

RenderPasses flat(const TruePixel& pixel) {
    return passes_of(45, 40, [&](int, int) { return pixel; });
}

Framebuffer tone_mapped(const RenderPasses& passes, double exposure = 0) {
    Framebuffer target;
    tone_map(finished(passes, 1, Denoiser::none), passes, exposure, target);
    return target;
}

/// Every pixel is on one of the two levels beside the exact value, and their mean is that value.
void check_levels(const Framebuffer& picture, const dvec3& exact) {
    dvec3 mean(0);
    dvec3 worst(0);
    for (const Pixel pixel : picture.pixels) {
        mean += dvec3(levels_of(pixel)) / static_cast<double>(picture.pixels.size());
        worst = max(worst, abs(dvec3(levels_of(pixel)) - exact));
    }
    for (int n = 0; n < 3; ++n) {
        CHECK(std::abs(mean[n] - exact[n]) < 0.05);
        CHECK(worst[n] < 1);
    }
}

}  // namespace

TEST_CASE("tone mapping is Khronos PBR Neutral, dithered to the exact sRGB value") {
    on_every_set([] {
        for (const glm::vec3 colour : {glm::vec3(0.003F),
                                       {0.05F, 0.06F, 0.3F},
                                       glm::vec3(0.18F),
                                       {0.8F, 0.2F, 0.1F},
                                       glm::vec3(1),
                                       {4, 1, 0},
                                       {30, 20, 60}}) {
            CAPTURE(colour.r, colour.g, colour.b);
            check_levels(tone_mapped(flat({glm::vec3(1), colour})), specified_levels(colour));
            check_levels(tone_mapped(flat({glm::vec3(1), colour}), -1.5),
                         specified_levels(dvec3(colour) / std::sqrt(8.0)));
        }
    });
}

TEST_CASE("black stays black, and values that are no light give no stray colour") {
    constexpr float huge = std::numeric_limits<float>::infinity();
    on_every_set([&] {
        for (const auto& [light, expected] : {std::pair{0.0F, 0U}, {-1, 0}, {std::nanf(""), 0}, {huge, 0xFFFFFF}}) {
            for (const double exposure : {0.0, 1000.0}) {
                const Framebuffer picture = tone_mapped(flat({glm::vec3(1), glm::vec3(light)}), exposure);
                CHECK(std::ranges::count(picture.pixels, expected) == std::ssize(picture.pixels));
            }
        }
    });
}

TEST_CASE("dither has no pattern, and leaves grey grey") {
    const Framebuffer picture = tone_mapped(flat({glm::vec3(1), glm::vec3(0.2575F)}));  // Halfway between two levels.
    const auto is_grey = [](Pixel pixel) { return pixel == (pixel & 255) * 0x010101; };
    CHECK(std::ranges::all_of(picture.pixels, is_grey));
    for (const int shift : {1, 2, 4, 8, 16, picture.width, 2 * picture.width + 2, 16 * picture.width}) {
        int same = 0;
        for (int at = 0; at < 1000; ++at) same += picture.pixels[at] == picture.pixels[at + shift] ? 1 : 0;
        CHECK(std::abs(same - 500) < 60);
    }
}

TEST_CASE("the edge of a very bright emitter is as bright as the share of the pixel that it covers") {
    on_every_set([] {
        for (const float covered : {0.05F, 0.25F, 0.5F}) {
            const RenderPasses edge =
                flat({.albedo = glm::vec3(0), .emission = glm::vec3(5000 * covered), .bright_coverage = covered});
            check_levels(tone_mapped(edge), dvec3(255 * (1.055 * std::pow(covered, 1 / 2.4) - 0.055)));
        }
    });
}

TEST_CASE("a picture with alpha has its colour divided by it before tone mapping") {
    RenderPasses passes = flat({glm::vec3(1), {0.2F, 0.1F, 0.05F}});
    passes.alpha.assign(passes.pixel_count(), 0.2F);
    on_every_set([&] {
        const Framebuffer picture = tone_mapped(passes);
        CHECK(picture.has_alpha);
        check_levels(picture, specified_levels({1, 0.5, 0.25}));
        CHECK(std::ranges::all_of(picture.pixels, [](Pixel pixel) { return pixel >> 24 == 51; }));
    });
}

}  // namespace minirt::testing
