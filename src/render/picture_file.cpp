#include "minirt/render/picture_file.hpp"

#include <fmt/core.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>

#include "minirt/image/atomic_file.hpp"
#include "minirt/render/post.hpp"

namespace minirt {
namespace {

/// Cuts a picture into bands that take a fraction of a second each, but are tall enough to keep every thread busy.
class BandLoop {
  public:
    BandLoop(int width, int height) : height_(height) {
        constexpr int tiles_a_thread = 4;
        const int tiles_across = (width + Band::step - 1) / Band::step;
        least_rows_ = Band::step * ((tiles_a_thread * tbb::this_task_arena::max_concurrency() - 1) / tiles_across + 1);
        rows_ = least_rows_;
    }

    /// Calls `draw(band)` and then `report(fraction of the rows)` down the picture, until `draw` returns false.
    template <class Draw, class Report>
    bool run(Draw draw, Report report) {
        using namespace std::chrono;
        for (int row = 0; row < height_;) {
            const auto start = steady_clock::now();
            if (!draw(Band{row, row + rows_})) return false;
            row = std::min(row + rows_, height_);
            const auto time = steady_clock::now() - start;
            if (time < 100ms && rows_ < height_) rows_ *= 2;
            if (time > 500ms && rows_ > least_rows_) rows_ /= 2;
            report(static_cast<double>(row) / height_);
        }
        return true;
    }

  private:
    int height_;
    int least_rows_;
    int rows_;
};

bool trace_rays(const Renderer& renderer, const View& view, Framebuffer& target, const RenderProgress& progress,
                const std::stop_token& stop) {
    if (!progress) return renderer.render(view, target, {}, stop);
    const auto draw = [&](Band band) { return renderer.render(view, target, band, stop); };
    return BandLoop(target.width, target.height).run(draw, std::cref(progress));
}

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

bool render_into(const Renderer& renderer, const View& view, FloatImage& target, const RenderProgress& progress,
                 const std::stop_token& stop) {
    RenderPasses passes = renderer.make_passes(view, target.width, target.height);
    if (!trace_paths(renderer, view, passes, progress, stop)) return false;
    if (!finish_passes(passes, view.samples, final_denoiser(view), target, stop)) return false;
    target.albedo = std::move(passes.albedo);
    target.normal = std::move(passes.normal);
    target.depth = std::move(passes.depth);
    return true;
}

bool render_into(const Renderer& renderer, const View& view, Framebuffer& target, const RenderProgress& progress,
                 const std::stop_token& stop) {
    if (view.mode != DisplayMode::path) return trace_rays(renderer, view, target, progress, stop);
    RenderPasses passes = renderer.make_passes(view, target.width, target.height);
    FloatImage linear;
    if (!trace_paths(renderer, view, passes, progress, stop)) return false;
    if (!finish_passes(passes, view.samples, final_denoiser(view), linear, stop)) return false;
    tone_map(linear, passes, view.exposure.value_or(0), target);
    return true;
}

}  // namespace

Picture make_picture(const View& view, Resolution size, ImageFormat format) {
    if (view.mode == DisplayMode::path && holds_floats(format)) return FloatImage{size.width, size.height};
    Framebuffer image(size.width, size.height);
    image.has_alpha = view.is_transparent;
    return image;
}

bool render_picture(const Renderer& renderer, const View& view, Picture& picture, const RenderProgress& progress,
                    const std::stop_token& stop) {
    return std::visit([&](auto& target) { return render_into(renderer, view, target, progress, stop); }, picture);
}

std::string encode_picture(const Picture& picture, ImageFormat format) {
    return std::visit([&](const auto& image) { return encode_image(image, format); }, picture);
}

bool render_to_file(const Renderer& renderer, const View& view, Resolution size, const std::filesystem::path& file,
                    const RenderProgress& progress, const std::stop_token& stop) {
    const ImageFormat format = output_format_of(file);
    if (view.is_transparent && !holds_alpha(format)) {
        throw std::runtime_error(fmt::format("cannot write {}: only .png and .exr can be transparent", file.string()));
    }
    require_writable(file);
    Picture picture = make_picture(view, size, format);
    if (!render_picture(renderer, view, picture, progress, stop)) return false;
    write_atomically(file, encode_picture(picture, format));
    return true;
}

std::string time_left_text(double elapsed_seconds, double done) {
    const long seconds = std::lround(std::ceil(elapsed_seconds * (1 - done) / done));
    if (seconds >= 3600) return fmt::format("{} h {} min left", seconds / 3600, seconds / 60 % 60);
    if (seconds >= 60) return fmt::format("{} min {} s left", seconds / 60, seconds % 60);
    return fmt::format("{} s left", seconds);
}

}  // namespace minirt
