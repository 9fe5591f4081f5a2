#include "app/headless.hpp"

#include <fmt/format.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>
#include <unistd.h>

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

bool is_exposed(const View& view, const Options& options) {
    return view.mode == DisplayMode::path && !holds_floats(options.format);
}

View view_for(const Renderer& renderer, const Scene& scene, const Options& options) {
    View view = resolve_view(options.picture.view, scene.render);
    view.camera = start_camera(scene, options.picture.camera);
    if (view.mode == DisplayMode::path && !view.exposure) view.exposure = choose_exposure(renderer, scene, view);
    if (!is_exposed(view, options) && options.picture.view.exposure) {
        print_message(view.mode == DisplayMode::path ? "Warning: --exposure is not applied to .exr and .pfm files\n"
                                                     : "Warning: --exposure is only for --mode path\n");
    }
    return view;
}

/// The bar shows only once the picture has proved slow.
void render_with_progress(const Renderer& renderer, const View& view, Picture& picture) {
    constexpr double patience_ms = 500;
    const Stopwatch watch;
    render_picture(renderer, view, picture, [&](double done) {
        if (watch.milliseconds() < patience_ms) return;
        const bool is_denoising = done == 1 && view.mode == DisplayMode::path && view.denoises;
        show_progress(done, is_denoising ? "denoising" : time_left_text(watch.milliseconds() / 1000, done));
    });
    if (watch.milliseconds() >= patience_ms) erase_progress();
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

void write_output(const std::string& bytes, const Options& options) {
    if (options.output == "-") return print_result(bytes);
    write_atomically(options.output, bytes);
}

void run_render(const Loaded& loaded, const Options& options) {
    const Scene& scene = loaded.scene;
    const Stopwatch watch;
    Renderer renderer(scene);
    const View view = view_for(renderer, scene, options);
    const Resolution size = size_for(scene, options);
    Picture picture = make_picture(view, size, options.format);
    if (isatty(STDERR_FILENO) != 0) {
        render_with_progress(renderer, view, picture);
    } else {
        render_picture(renderer, view, picture);
    }
    const double render_ms = watch.milliseconds();
    const Report warnings = report_if_empty(renderer, scene, loaded.document, view, size, loaded.report.name);
    // Giving back a large scene's memory takes as long as writing the picture.
    tbb::parallel_invoke([&] { const Renderer finished = std::move(renderer); },
                         [&] { write_output(encode_picture(picture, options.format), options); });
    print_message(to_text(warnings));
    // The exposure that was chosen is where to start from for another.
    const std::string exposure =
        is_exposed(view, options) ? fmt::format(", with exposure {:.3g}", view.exposure.value_or(0)) : "";
    print_message(fmt::format("Rendered {}x{} at {} sample{} in {:.1f} ms{}\n", size.width, size.height, view.samples,
                              view.samples == 1 ? "" : "s", render_ms, exposure));
}

void run_bench(const Scene& scene, const Options& options, double load_ms) {
    const Stopwatch watch;
    const Renderer renderer(scene);
    const double build_ms = watch.milliseconds();
    const View view = view_for(renderer, scene, options);
    Picture picture = make_picture(view, size_for(scene, options), options.format);
    const double frame_ms = median_frame_ms(renderer, view, picture, options.bench_frames);
    if (!options.output.empty()) write_output(encode_picture(picture, options.format), options);

    const std::string json =
        fmt::format(R"({{"load_ms": {:.3f}, "build_ms": {:.3f}, "frame_ms": {:.3f}, "simd": "{}", "threads": {}}})",
                    load_ms, build_ms, frame_ms, current_instruction_set(), tbb::this_task_arena::max_concurrency());
    if (options.output == "-") return print_message(json + '\n');  // The picture has standard output.
    print_result(json + '\n');
}

}  // namespace minirt
