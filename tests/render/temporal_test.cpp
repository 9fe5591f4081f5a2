// Blending the frames of a flight.

#include <cmath>
#include <glm/trigonometric.hpp>

#include "render/pictures.hpp"
#include "render/synthetic_passes.hpp"

namespace minirt::testing {
namespace {

/// A striped wall at z = -4, and a dim red board at z = -2 before its left half.
RenderPasses wall_seen_by(const Camera& camera, int width, int samples, unsigned seed) {
    const int height = width / 2;
    const ViewAxes axes = axes_of(camera);
    const double pixel = 2 * std::tan(glm::radians(camera.fov) / 2) / width;
    const auto at = [&](int x, int y) {
        const dvec3 way = normalize(axes.forward + axes.right * (pixel * (x + 0.5 - width / 2.0)) -
                                    axes.up * (pixel * (y + 0.5 - height / 2.0)));
        const auto distance_to = [&](double z) { return (z - camera.position.z) / way.z; };
        if ((camera.position + way * distance_to(-2)).x < 0)
            return TruePixel{{0.5F, 0.1F, 0.1F}, glm::vec3(0.3F), {0, 0, 1}, float(distance_to(-2))};
        const dvec3 point = camera.position + way * distance_to(-4);
        return TruePixel{.albedo = glm::vec3(float(0.5 + 0.3 * std::sin(9 * point.x + 5 * point.y))),
                         .depth = float(distance_to(-4))};
    };
    return passes_of(width, height, at, samples, seed);
}

/// Leaves out the pixels beside the board's edge, which blending smooths and the true picture does not.
double error_off_the_edge(FloatImage picture, const RenderPasses& truth) {
    for (std::size_t at = 1; at + 1 < truth.pixel_count(); ++at) {
        if (std::abs(truth.depth[at + 1] - truth.depth[at - 1]) > 1) picture.colour.set(at, truth.colour[at]);
    }
    return relative_error(picture, truth);
}

}  // namespace

TEST_CASE("in flight, earlier frames take away more noise and leave no trail") {
    on_every_set([] {
        TemporalDenoiser denoiser;
        Camera camera{.left_handed = true};
        double blended_error = 0;
        double alone_error = 0;
        for (unsigned frame = 0; frame < 16; ++frame) {
            camera.position += dvec3(0.03, 0.01, -0.02);
            camera.direction.x -= 0.013;
            camera.roll += 0.5;
            const int width = frame % 4 == 0 ? 84 : 70;
            const RenderPasses passes = wall_seen_by(camera, width, 1, frame);
            FloatImage picture;
            denoiser.finish(passes, 1, camera, picture);
            if (frame < 8) continue;
            const RenderPasses truth = wall_seen_by(camera, width, 0, 0);
            blended_error += error_off_the_edge(picture, truth);
            alone_error += error_off_the_edge(finished(passes, 1, Denoiser::fast), truth);
        }
        CHECK(blended_error < 0.7 * alone_error);
    });
}

TEST_CASE("noise hardly changes from one blended frame to the next") {
    TemporalDenoiser denoiser;
    std::array<FloatImage, 2> blended;
    std::array<FloatImage, 2> alone;
    for (unsigned frame = 0; frame < 16; ++frame) {
        const RenderPasses passes = wall_seen_by({}, 70, 1, frame);
        denoiser.finish(passes, 1, {}, blended[frame % 2]);
        alone[frame % 2] = finished(passes, 1, Denoiser::fast);
    }
    CHECK(relative_error(blended[0], blended[1]) < relative_error(alone[0], alone[1]) / 50);
}

TEST_CASE("a frame owes nothing to those before a reset, or to those that looked the other way") {
    const RenderPasses passes = wall_seen_by({}, 70, 1, 1);
    for (const bool resets : {true, false}) {
        TemporalDenoiser denoiser;
        FloatImage picture;
        denoiser.finish(wall_seen_by({}, 70, 1, 2), 1, {.direction = {0, 0, resets ? -1 : 1}}, picture);
        if (resets) denoiser.reset();
        denoiser.finish(passes, 1, {}, picture);
        CHECK(relative_error(picture, finished(passes, 1, Denoiser::fast)) < 1e-10);
    }
}

}  // namespace minirt::testing
