#include <algorithm>
#include <cmath>

#include "minirt/render/post.hpp"
#include "render/post/denoisers.hpp"
#include "render/post/post_kernels.hpp"
#include "render/post/rows.hpp"
#include "render/post/shadow_catcher.hpp"

namespace minirt {
namespace {

bool denoise(const RenderPasses& passes, int samples, Denoiser denoiser, Channels3& colour,
             const std::stop_token& stop) {
    if (denoiser == Denoiser::none) {
        colour = passes.colour;
        return !stop.stop_requested();
    }
    colour.resize(passes.pixel_count());
    constexpr int least_network_side = 32;  // The network darkens a smaller picture, which is all border to it.
    if (denoiser == Denoiser::best && std::min(passes.width, passes.height) >= least_network_side &&
        has_open_image_denoise())
        return apply_open_image_denoise(passes, colour, stop);
    return apply_fast_filter(passes, samples, colour, stop);
}

}  // namespace

bool finish_passes(const RenderPasses& passes, int samples, Denoiser denoiser, FloatImage& picture,
                   const std::stop_token& stop) {
    picture.width = passes.width;
    picture.height = passes.height;
    picture.alpha = passes.alpha;
    if (!denoise(passes, samples, denoiser, picture.colour, stop)) return false;
    return passes.catcher.coverage.empty() ||
           add_caught_shadows(passes, samples, denoiser != Denoiser::none, picture, stop);
}

void tone_map(const FloatImage& picture, const RenderPasses& passes, double exposure, Framebuffer& target) {
    constexpr double max_stops = 64;  // More would overflow a float.
    const auto gain = static_cast<float>(std::exp2(std::clamp(exposure, -max_stops, max_stops)));
    target.resize(picture.width, picture.height);
    target.has_alpha = !picture.alpha.empty();
    const PostKernels& kernels = current_post_kernels();
    for_each_row(picture.height, {}, [&](int y) { kernels.tone_map(picture, passes, gain, y, target); });
}

}  // namespace minirt
