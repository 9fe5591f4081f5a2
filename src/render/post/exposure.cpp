// Automatic exposure. A light of brightness 1 shows white as white, so most scenes need none, and it only steps in for
// a picture that would be burnt or nearly black.

#include <algorithm>
#include <cmath>
#include <vector>

#include "minirt/render/post.hpp"
#include "minirt/scene/start_view.hpp"

namespace minirt {
namespace {

constexpr int preview_width = 64;
constexpr int preview_height = 36;
constexpr int preview_samples = 4;

/// The brightest channel of each pixel that shows a lit surface, in rising order. The sky and glowing surfaces do not
/// count, so that a few shapes on black are exposed as they would be if they filled the picture.
std::vector<float> surface_levels(const Renderer& renderer, const View& seen_from) {
    constexpr float unlit = 1e-5F;
    const View view{.camera = seen_from.camera,
                    .samples = preview_samples,
                    .depth = std::min(seen_from.depth, default_depth(DisplayMode::path)),
                    .mode = DisplayMode::path,
                    .lights = seen_from.lights,
                    .sky = seen_from.sky,
                    .denoises = false};
    RenderPasses passes = renderer.make_passes(view, preview_width, preview_height);
    renderer.add_samples(view, passes, {0, view.samples});
    passes.catcher = {};
    FloatImage picture;
    finish_passes(passes, view.samples, Denoiser::fast, picture);

    std::vector<float> levels;
    for (std::size_t pixel = 0; pixel < picture.pixel_count(); ++pixel) {
        const glm::vec3 reflected = picture.colour[pixel] - passes.emission[pixel];
        const float level = std::max({reflected.r, reflected.g, reflected.b});
        if (passes.depth[pixel] > 0 && level > unlit) levels.push_back(level);
    }
    std::ranges::sort(levels);
    return levels;
}

/// The exposure that would bring a percentile of the levels to a value.
double stops_to_put(const std::vector<float>& levels, std::size_t percentile, double value) {
    return std::log2(value / levels[levels.size() * percentile / 100]);
}

}  // namespace

double choose_exposure(const Renderer& renderer, const View& view) {
    const std::vector<float> levels = surface_levels(renderer, view);
    if (levels.empty()) return 0;

    // Tone mapping can hold highlights a little over white. A picture that is far over it owes that to bounces, which
    // also flatten it, and looks better with a margin.
    constexpr double max_margin = 0.75;
    const double headroom = std::min(stops_to_put(levels, 50, 0.8), stops_to_put(levels, 90, 1.3));
    if (headroom < 0) return headroom + std::max(headroom / 2, -max_margin);

    // A dark picture is raised only until its brightest parts are plain to see, so night still looks like night.
    constexpr double max_raise = 3;
    return std::clamp(stops_to_put(levels, 95, 0.3), 0.0, max_raise);
}

double choose_exposure(const Renderer& renderer, const Scene& scene, const View& view) {
    View first = view;
    first.camera = start_camera(scene);
    return choose_exposure(renderer, first);
}

}  // namespace minirt
