#include "render/path_picture.hpp"

#include <cmath>

#include "minirt/render/post.hpp"
#include "render/band_loop.hpp"

namespace minirt {
namespace {

/// Each batch of samples covers the whole picture before the next begins, so the pace is known early.
bool trace_paths(const Renderer& renderer, const View& view, RenderPasses& passes, const RenderProgress& progress,
                 const std::stop_token& stop) {
    if (!progress) return renderer.add_samples(view, passes, {0, view.samples}, {}, stop);
    BandLoop bands(passes.width, passes.height);
    for (int done = 0; done < view.samples;) {
        const SampleRange batch = batch_after(done, view.samples);
        const auto draw = [&](Band band) { return renderer.add_samples(view, passes, batch, band, stop); };
        const auto report = [&](double rows) { progress(std::lerp(batch.begin, batch.end, rows) / view.samples); };
        if (!bands.run(draw, report)) return false;
        done = batch.end;
    }
    return true;
}

/// Takes all of a view's samples, and finishes them into `picture`. Returns the passes, unless it was stopped.
std::optional<RenderPasses> trace_and_finish(const Renderer& renderer, const View& view, FloatImage& picture,
                                             const RenderProgress& progress, const std::stop_token& stop) {
    RenderPasses passes = renderer.make_passes(view, picture.width, picture.height);
    if (!trace_paths(renderer, view, passes, progress, stop)) return std::nullopt;
    if (!finish_passes(passes, view.samples, final_denoiser(view), picture, stop)) return std::nullopt;
    return passes;
}

View with_exposure(const Renderer& renderer, View view) {
    if (!view.exposure) view.exposure = choose_exposure(renderer, view);
    return view;
}

}  // namespace

bool render_paths(const Renderer& renderer, const View& view, FloatImage& target, const RenderProgress& progress,
                  const std::stop_token& stop) {
    // The exposure sets how bright a firefly may be, which matters only with a denoiser.
    const View exposed = view.denoises ? with_exposure(renderer, view) : view;
    std::optional<RenderPasses> passes = trace_and_finish(renderer, exposed, target, progress, stop);
    if (!passes) return false;
    target.albedo = std::move(passes->albedo);
    target.normal = std::move(passes->normal);
    target.depth = std::move(passes->depth);
    return true;
}

bool render_paths(const Renderer& renderer, const View& view, Framebuffer& target, const RenderProgress& progress,
                  const std::stop_token& stop) {
    const View exposed = with_exposure(renderer, view);
    FloatImage linear{target.width, target.height};
    const std::optional<RenderPasses> passes = trace_and_finish(renderer, exposed, linear, progress, stop);
    if (passes) tone_map(linear, *passes, exposed.exposure.value_or(0), target);
    return passes.has_value();
}

}  // namespace minirt
