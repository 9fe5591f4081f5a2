#include <cmath>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "minirt/render/post.hpp"
#include "render/post/post_kernels.hpp"
#include "render/post/rows.hpp"

namespace minirt {
namespace {

/// From (column, row, 1) to the direction through the middle of that pixel.
glm::dmat3 pixel_to_direction(const Camera& camera, int width, int height) {
    const ViewAxes axes = axes_of(camera);
    const double pixel = 2 * std::tan(glm::radians(camera.fov) / 2) / width;
    const dvec3 right = axes.right * pixel;
    const dvec3 down = -axes.up * pixel;
    return {right, down, axes.forward - right * ((width - 1) / 2.0) - down * ((height - 1) / 2.0)};
}

}  // namespace

struct TemporalDenoiser::History {
    Camera camera;
    HistoryFrame last;
    HistoryFrame spare;
};

TemporalDenoiser::TemporalDenoiser() : history_(std::make_unique<History>()) { reset(); }
TemporalDenoiser::TemporalDenoiser(TemporalDenoiser&&) noexcept = default;
TemporalDenoiser& TemporalDenoiser::operator=(TemporalDenoiser&&) noexcept = default;
TemporalDenoiser::~TemporalDenoiser() = default;

void TemporalDenoiser::reset() {
    history_->last = {1, 1, {HistoryPixel{}}, {0.0F}};  // One pixel, which holds no frames.
}

void TemporalDenoiser::finish(const RenderPasses& passes, int samples, const Camera& camera, FloatImage& picture) {
    finish_passes(passes, samples, Denoiser::fast, picture);

    auto& [last_camera, last, next] = *history_;
    next.width = passes.width;
    next.height = passes.height;
    next.pixels.resize(passes.pixel_count());
    next.inverse_depth.resize(passes.pixel_count());
    const Reprojection reprojection{pixel_to_direction(camera, passes.width, passes.height),
                                    camera.position - last_camera.position,
                                    inverse(pixel_to_direction(last_camera, last.width, last.height))};
    const FrameBlend blend{passes, picture, last, next, reprojection};
    const PostKernels& kernels = current_post_kernels();
    for_each_row(passes.height, {}, [&](int y) { kernels.compress(blend, y); });
    for_each_row(passes.height, {}, [&](int y) { kernels.blend(blend, y); });
    std::swap(last, next);
    last_camera = camera;
}

}  // namespace minirt
