#include "app/headless.hpp"

#include <fmt/core.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <algorithm>

#include "app/console.hpp"
#include "app/stopwatch.hpp"
#include "minirt/format/message.hpp"
#include "minirt/image/image_file.hpp"
#include "minirt/render/instruction_set.hpp"
#include "minirt/render/renderer.hpp"
#include "minirt/scene/start_view.hpp"

namespace minirt {
namespace {

View view_for(const Scene& scene, const Options& options) {
    View view = resolve_view(options.picture.view, scene.render);
    view.camera = start_camera(scene, options.picture.camera);
    return view;
}

Framebuffer blank_image(const Scene& scene, const Options& options) {
    const Resolution size = options.picture.size.value_or(scene.resolution.value_or(Resolution{}));
    return {size.width, size.height};
}

void write_output(const Framebuffer& image, const std::filesystem::path& output) {
    if (output == "-") return print_result(encode_image(image, ImageFormat::ppm));
    write_image(image, output);
}

/// The bar shows only once the picture has proved slow.
void render_with_progress(const Renderer& renderer, const View& view, Framebuffer& image) {
    constexpr double patience_ms = 500;
    const Stopwatch watch;
    for (int row = 0; row < image.height; row += Band::step) {
        if (watch.milliseconds() > patience_ms) show_progress(100 * row / image.height);
        renderer.render(view, image, {row, row + Band::step});
    }
    if (watch.milliseconds() > patience_ms) erase_progress();
}

double median_frame_ms(const Renderer& renderer, const View& view, Framebuffer& image, int frames) {
    std::vector<double> times(frames);
    for (double& time : times) {
        const Stopwatch watch;
        renderer.render(view, image);
        time = watch.milliseconds();
    }
    std::ranges::sort(times);
    return (times[(frames - 1) / 2] + times[frames / 2]) / 2;
}

}  // namespace

void render_to_file(const Scene& scene, const Options& options) {
    const Stopwatch watch;
    Framebuffer image = blank_image(scene, options);
    const Renderer renderer(scene);
    const View view = view_for(scene, options);
    if (isatty(STDERR_FILENO) != 0) {
        render_with_progress(renderer, view, image);
    } else {
        renderer.render(view, image);
    }
    const double render_ms = watch.milliseconds();
    write_output(image, options.output);
    print_message(fmt::format("Rendered {}x{} at {} sample{} in {:.1f} ms\n", image.width, image.height, view.samples,
                              view.samples == 1 ? "" : "s", render_ms));
}

void run_bench(const Scene& scene, const Options& options, double load_ms) {
    Framebuffer image = blank_image(scene, options);
    const Stopwatch watch;
    const Renderer renderer(scene);
    const double build_ms = watch.milliseconds();
    const double frame_ms = median_frame_ms(renderer, view_for(scene, options), image, options.bench_frames);
    if (!options.output.empty()) write_output(image, options.output);

    const std::string json =
        fmt::format(R"({{"load_ms": {:.3f}, "build_ms": {:.3f}, "frame_ms": {:.3f}, "simd": "{}", "threads": {}}})",
                    load_ms, build_ms, frame_ms, current_instruction_set(), tbb::this_task_arena::max_concurrency());
    if (options.output == "-") return print_message(json + '\n');  // The picture has standard output.
    print_result(json + '\n');
}

}  // namespace minirt
