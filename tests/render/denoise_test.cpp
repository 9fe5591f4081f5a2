// The denoisers and the shadow catcher, on made-up passes whose true picture is known.

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <cmath>
#include <limits>

#include "render/pictures.hpp"
#include "render/synthetic_passes.hpp"

namespace minirt::testing {
namespace {

constexpr int room_width = 75;
constexpr int room_height = 50;
constexpr int sky_rows = 8;

/// A starry sky over a dark wall and a bright one with a fine texture, under light that fades downwards.
TruePixel room_at(int x, int y) {
    if (y < sky_rows) return {glm::vec3(0), {}, glm::vec3(0), 0, glm::vec3((x + y) % 5 == 0 ? 0.9F : 0.1F)};
    const glm::vec3 light(1.5F - static_cast<float>(y) / room_height);
    if (x < 30) return {.irradiance = light * 0.3F, .normal = {1, 0, 0}};
    return {(x / 2 + y / 2) % 2 == 0 ? glm::vec3(0.8F, 0.7F, 0.6F) : glm::vec3(0.2F, 0.3F, 0.4F), light};
}

RenderPasses noisy_room(int samples) { return passes_of(room_width, room_height, room_at, samples); }

/// Checks the fast filter on every instruction set, and then Open Image Denoise if it is there.
void with_every_denoiser(const std::function<void(Denoiser)>& check) {
    on_every_set([&] { check(Denoiser::fast); });
    INFO("with Open Image Denoise");
    if (has_open_image_denoise()) check(Denoiser::best);
}

/// A catcher that fills the picture before a grey sky. Its left third has a quarter of the light.
RenderPasses caught_shadow(bool is_transparent) {
    RenderPasses passes = passes_of(150, 20, [](int, int) { return TruePixel{.albedo = glm::vec3(0)}; });
    ShadowCatcherPasses& catcher = passes.catcher;
    catcher.coverage.assign(passes.pixel_count(), 1);
    catcher.background.channel.fill(Channel(passes.pixel_count(), is_transparent ? 0 : 0.6F));
    if (is_transparent) passes.alpha.assign(passes.pixel_count(), 0);
    catcher.unshadowed = passes_of(
                             150, 20, [](int, int) { return TruePixel{}; }, 16)
                             .colour.channel[0];
    catcher.lit = catcher.unshadowed;
    for (std::size_t at = 0; at < passes.pixel_count(); ++at) catcher.lit[at] *= at % 150 < 50 ? 0.25F : 1;
    return passes;
}

}  // namespace

TEST_CASE("denoising takes away most of the noise, and keeps textures, edges and the sky") {
    const RenderPasses truth = noisy_room(0);
    for (const int samples : {1, 16}) {
        const RenderPasses passes = noisy_room(samples);
        with_every_denoiser([&](Denoiser denoiser) {
            const FloatImage picture = finished(passes, samples, denoiser);
            CAPTURE(samples);
            CHECK(relative_error(picture, truth) < relative_error(passes, truth) / 4);
            const Channel& red = picture.colour.channel[0];
            CHECK(std::equal(red.begin(), red.begin() + room_width * sky_rows, truth.colour.channel[0].begin()));
        });
    }
}

TEST_CASE("the fast filter leaves a picture with no noise as it is, hard shadows included") {
    const RenderPasses clean = passes_of(room_width, room_height, [](int x, int y) {
        TruePixel pixel = room_at(x, y);
        if (2 * x + y > 130) pixel.irradiance *= 0.1F;
        return pixel;
    });
    on_every_set([&] { CHECK(relative_error(finished(clean, 64, Denoiser::fast), clean) < 1e-4); });
}

TEST_CASE("a value that is not a number does not spread through a denoiser") {
    const RenderPasses truth = noisy_room(0);
    RenderPasses passes = noisy_room(16);
    const double noise = relative_error(passes, truth);
    int x = 5;
    for (Channel* channel : {&passes.colour.channel[1], &passes.albedo.channel[0], &passes.normal.channel[2],
                             &passes.emission.channel[0], &passes.depth, &passes.luminance_squared}) {
        (*channel)[passes.index(x += 10, 20)] = std::nanf("");
        if (channel != &passes.colour.channel[1] && channel != &passes.emission.channel[0])
            (*channel)[passes.index(x, 40)] = std::numeric_limits<float>::infinity();
    }
    with_every_denoiser(
        [&](Denoiser denoiser) { CHECK(relative_error(finished(passes, 16, denoiser), truth) < noise / 4); });
    FloatImage picture;
    TemporalDenoiser temporal;
    for (int frame = 0; frame < 3; ++frame) temporal.finish(passes, 16, Camera{}, picture);
    CHECK(relative_error(picture, truth) < noise / 4);
}

TEST_CASE("a denoised picture does not depend on the threads, and a stop request ends the work") {
    const RenderPasses passes = noisy_room(4);
    const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 5);
    std::stop_source stop;
    stop.request_stop();
    with_every_denoiser([&](Denoiser denoiser) {
        const auto on = [&](int threads) {
            return tbb::task_arena(threads).execute([&] { return finished(passes, 4, denoiser); });
        };
        CHECK(on(1) == on(5));
        FloatImage picture;
        CHECK_FALSE(finish_passes(passes, 4, denoiser, picture, stop.get_token()));
    });
}

TEST_CASE("pictures of any size can be denoised") {
    for (const auto& [width, height] : {std::pair{1, 1}, {1, 9}, {17, 1}, {16, 2}, {33, 35}}) {
        const RenderPasses even = passes_of(width, height, [](int, int) { return TruePixel{}; });
        with_every_denoiser(
            [&](Denoiser denoiser) { CHECK(relative_error(finished(even, 4, denoiser), even) < 0.01); });
    }
}

TEST_CASE("a shadow catcher darkens the sky by its shadows, and is not there at all where it has none") {
    for (const Denoiser denoiser : {Denoiser::none, Denoiser::fast}) {
        const FloatImage opaque = finished(caught_shadow(false), 16, denoiser);
        const FloatImage clear = finished(caught_shadow(true), 16, denoiser);
        const std::size_t shadowed = opaque.index(20, 10);
        const std::size_t lit = opaque.index(120, 10);
        CHECK(std::abs(opaque.colour[shadowed].g - 0.15) < 0.005);
        CHECK(opaque.colour[lit] == glm::vec3(0.6F));
        CHECK(std::abs(clear.alpha[shadowed] - 0.75) < 0.01);
        CHECK(clear.colour[shadowed] == glm::vec3(0));
        CHECK(clear.alpha[lit] == 0);
    }
}

}  // namespace minirt::testing
