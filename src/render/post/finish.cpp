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

/// Takes all of a view's samples, and finishes them.
bool render_and_finish(const Renderer& renderer, const View& view, RenderPasses& passes, FloatImage& picture,
                       const std::stop_token& stop) {
    return renderer.add_samples(view, passes, {0, view.samples}, {}, stop) &&
           finish_passes(passes, view.samples, final_denoiser(view), picture, stop);
}

View with_exposure(const Renderer& renderer, View view) {
    if (!view.exposure) view.exposure = choose_exposure(renderer, view);
    return view;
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

std::optional<FloatImage> render_linear(const Renderer& renderer, const View& view, int width, int height,
                                        const std::stop_token& stop) {
    RenderPasses passes = renderer.make_passes(view, width, height);
    FloatImage picture;
    // The exposure sets how bright a firefly may be, which matters only with a denoiser.
    if (!render_and_finish(renderer, view.denoises ? with_exposure(renderer, view) : view, passes, picture, stop))
        return std::nullopt;
    picture.albedo = std::move(passes.albedo);
    picture.normal = std::move(passes.normal);
    picture.depth = std::move(passes.depth);
    return picture;
}

bool render_tone_mapped(const Renderer& renderer, const View& view, Framebuffer& target, const std::stop_token& stop) {
    const View exposed = with_exposure(renderer, view);
    RenderPasses passes = renderer.make_passes(exposed, target.width, target.height);
    FloatImage picture;
    if (!render_and_finish(renderer, exposed, passes, picture, stop)) return false;
    tone_map(picture, passes, exposed.exposure.value_or(0), target);
    return true;
}

}  // namespace minirt
