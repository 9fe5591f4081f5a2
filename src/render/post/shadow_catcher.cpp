#include "render/post/shadow_catcher.hpp"

#include <algorithm>

#include "render/post/denoisers.hpp"
#include "render/post/rows.hpp"

namespace minirt {
namespace {

/// Filters the light without and with shadows as the red and the green of one picture. They are then averaged with the
/// same weights, so that their ratio stays exactly 1 where there is no shadow.
bool filter_light(const RenderPasses& passes, int samples, Channels3& filtered, const std::stop_token& stop) {
    const ShadowCatcherPasses& catcher = passes.catcher;
    RenderPasses light;
    light.width = passes.width;
    light.height = passes.height;
    light.colour = {{catcher.unshadowed, catcher.lit, catcher.lit}};
    light.albedo = {{catcher.coverage, catcher.coverage, catcher.coverage}};
    light.normal = passes.normal;
    light.depth = passes.depth;
    filtered.resize(passes.pixel_count());
    return apply_fast_filter(light, samples, filtered, stop);
}

/// The fraction of the light that arrives. Light that other shapes bounce onto the catcher is not shown.
float visibility_of(float lit, float unshadowed) { return lit < unshadowed ? std::max(lit / unshadowed, 0.0F) : 1; }

}  // namespace

bool add_caught_shadows(const RenderPasses& passes, int samples, bool denoises, FloatImage& picture,
                        const std::stop_token& stop) {
    const ShadowCatcherPasses& catcher = passes.catcher;
    Channels3 filtered;
    if (denoises && !filter_light(passes, samples, filtered, stop)) return false;
    const Channel& unshadowed = denoises ? filtered.channel[0] : catcher.unshadowed;
    const Channel& lit = denoises ? filtered.channel[1] : catcher.lit;
    return for_each_pixel(picture, stop, [&](std::size_t pixel) {
        const float visibility = visibility_of(lit[pixel], unshadowed[pixel]);
        if (picture.alpha.empty()) {
            picture.colour.set(pixel, picture.colour[pixel] + catcher.background[pixel] * visibility);
        } else {
            picture.alpha[pixel] += catcher.coverage[pixel] * (1 - visibility);
        }
    });
}

}  // namespace minirt
