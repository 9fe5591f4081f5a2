#include "app/window/picture/path_frames.hpp"

#include <algorithm>

namespace minirt {

void tone_map_and_mark(const Shot& shot, const FloatImage& picture, const RenderPasses& passes, Framebuffer& target,
                       const std::stop_token& stop) {
    tone_map(picture, passes, shot.view.exposure.value_or(0), target);
    if (!shot.view.marked) return;
    View flat{.camera = shot.view.camera, .samples = 1, .mode = DisplayMode::flat, .marked = shot.view.marked};
    flat.camera.aperture = 0;
    flat.device = shot.view.device;
    Framebuffer marks(target.width, target.height);
    if (!shot.renderer->render(flat, marks, {}, stop)) return;
    std::ranges::transform(target.pixels, marks.pixels, target.pixels.begin(),
                           [](Pixel colour, Pixel mark) { return (colour & ~mark_bit) | (mark & mark_bit); });
}

void PathFrames::draw(const Shot& shot, int earlier_frames, Framebuffer& target, const std::stop_token& stop) {
    View view = shot.view;
    if (earlier_frames == 0) {
        denoiser_.reset();
        passes_ = {};  // The scene may need other channels now.
    }
    // Frames that are averaged need noise of their own. In any other, noise that stands still is the lesser evil.
    if (view.denoises) view.seed = earlier_frames;
    if (glm::ivec2(passes_.width, passes_.height) != shot.size)
        passes_ = shot.renderer->make_passes(view, shot.size.x, shot.size.y);
    if (!shot.renderer->add_samples(view, passes_, {0, 1}, {}, stop)) return;
    if (view.denoises) {
        denoiser_.finish(passes_, 1, view.camera, picture_);
    } else {
        finish_passes(passes_, 1, Denoiser::none, picture_);
    }
    tone_map_and_mark(shot, picture_, passes_, target, stop);
}

}  // namespace minirt
