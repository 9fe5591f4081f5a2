#include "app/headless.hpp"

#include <fmt/format.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "app/console.hpp"
#include "app/stopwatch.hpp"
#include "minirt/app/empty_warning.hpp"
#include "minirt/format/message.hpp"
#include "minirt/image/atomic_file.hpp"
#include "minirt/render/instruction_set.hpp"
#include "minirt/render/picture_file.hpp"
#include "minirt/render/post.hpp"
#include "minirt/scene/start_view.hpp"

namespace minirt {
namespace {

View exposed_view(const Renderer& renderer, const Scene& scene, const Options& options) {
    View view = view_for(scene, options);
    if (view.mode == DisplayMode::path && !view.exposure) view.exposure = choose_exposure(renderer, scene, view);
    return view;
}

Picture render_with_progress(const Renderer& renderer, const View& view, Resolution size, ImageFormat format) {
    ProgressBar bar;
    const bool denoises = view.mode == DisplayMode::path && view.denoises;
    const RenderProgress report = [&](double done) { bar.show(done, denoises ? "denoising" : "encoding"); };
    return render_new_picture(renderer, view, size, format, bar.is_possible() ? report : nullptr).value_or(Picture{});
}

/// As `--device` would name the one that draws the view.
std::string device_name(const View& view) {
    return is_drawn_on_gpu(view) ? fmt::format("gpu:{}", gpu_index_of(view.device)) : "cpu";
}

double median_frame_ms(const Renderer& renderer, const View& view, Picture& picture, int frames) {
    std::vector<double> times(frames);
    for (double& time : times) {
        const Stopwatch watch;
        render_picture(renderer, view, picture);
        time = watch.milliseconds();
    }
    std::ranges::sort(times);
    return (times[(frames - 1) / 2] + times[frames / 2]) / 2;
}

}  // namespace

Resolution size_for(const Scene& scene, const Options& options) {
    return options.picture.size.value_or(scene.resolution.value_or(Resolution{}));
}

View view_for(const Scene& scene, const Options& options) {
    View view = resolve_view(options.picture.view, scene.render);
    view.camera = start_camera(scene, options.picture.camera);
    if (options.picture.view.exposure && (view.mode != DisplayMode::path || holds_floats(options.format))) {
        print_message(view.mode == DisplayMode::path ? "Warning: --exposure is not applied to .exr and .pfm files\n"
                                                     : "Warning: --exposure is only for --mode path\n");
    }
    return view;
}

std::string picture_text(const View& view, Resolution size) {
    return fmt::format("{}x{} at {} sample{}", size.width, size.height, view.samples, view.samples == 1 ? "" : "s");
}

// The exposure that was chosen is where to start from for another.
std::string exposure_text(std::optional<double> exposure, const Options& options) {
    return exposure && !holds_floats(options.format) ? fmt::format(", with exposure {:.3g}", *exposure) : "";
}

void write_output(const std::string& bytes, const Options& options) {
    if (options.output == "-") return print_result(bytes);
    write_atomically(options.output, bytes);
}

void run_render(const Loaded& loaded, const Options& options) {
    const Scene& scene = loaded.scene;
    const Stopwatch watch;
    Renderer renderer(scene);
    const View view = exposed_view(renderer, scene, options);
    const Resolution size = size_for(scene, options);
    const Picture picture = render_with_progress(renderer, view, size, options.format);
    const double render_ms = watch.milliseconds();
    const Report warnings = report_if_empty(renderer, scene, loaded.document, view, size, loaded.report.name);
    // Giving back a large scene's memory takes as long as writing the picture.
    tbb::parallel_invoke([&] { const Renderer finished = std::move(renderer); },
                         [&] { write_output(encode_picture(picture, options.format), options); });
    print_message(to_text(warnings));
    print_message(fmt::format("Rendered {} in {:.1f} ms{}\n", picture_text(view, size), render_ms,
                              exposure_text(view.mode == DisplayMode::path ? view.exposure : std::nullopt, options)));
}

void run_bench(const Scene& scene, const Options& options, double load_ms) {
    const Stopwatch watch;
    const Renderer renderer(scene);
    const double build_ms = watch.milliseconds();
    const View view = exposed_view(renderer, scene, options);
    Picture picture = make_picture(view, size_for(scene, options), options.format);
    if (is_drawn_on_gpu(view)) render_picture(renderer, view, picture);  // Compiles the shaders, and uploads the scene.
    const double frame_ms = median_frame_ms(renderer, view, picture, options.bench_frames);
    if (!options.output.empty()) write_output(encode_picture(picture, options.format), options);

    const std::string json = fmt::format(
        R"({{"load_ms": {:.3f}, "build_ms": {:.3f}, "frame_ms": {:.3f}, "simd": "{}", "threads": {}, "device": "{}"}})",
        load_ms, build_ms, frame_ms, current_instruction_set(), tbb::this_task_arena::max_concurrency(),
        device_name(view));
    if (options.output == "-") return print_message(json + '\n');  // The picture has standard output.
    print_result(json + '\n');
}

}  // namespace minirt
