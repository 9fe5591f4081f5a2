// Denoises a picture with the fast filter, and prints JSON with the time that a frame of a flight spends after tracing:
// bench_denoising SCENE WIDTH HEIGHT SAMPLES DEPTH OUT.pfm.
#include <fmt/format.h>

#include <fstream>

#include "bench/median_ms.hpp"
#include "minirt/format/load.hpp"
#include "minirt/image/image_file.hpp"
#include "minirt/render/post.hpp"
#include "minirt/scene/start_view.hpp"

using namespace minirt;

int main(int argc, char** argv) try {
    if (argc != 7) throw std::runtime_error("usage: bench_denoising SCENE WIDTH HEIGHT SAMPLES DEPTH OUT.pfm");
    const Loaded loaded = load_scene(argv[1]);
    if (!loaded.ok()) throw std::runtime_error(to_text(loaded.report));
    const Renderer renderer(loaded.scene);
    View view{start_camera(loaded.scene), std::stoi(argv[4]), std::stoi(argv[5]), DisplayMode::path};
    const double exposure = view.exposure.emplace(choose_exposure(renderer, view));
    RenderPasses passes = renderer.make_passes(view, std::stoi(argv[2]), std::stoi(argv[3]));
    renderer.add_samples(view, passes, {0, view.samples});

    FloatImage picture;
    const double filter_ms = median_ms(21, [&] { finish_passes(passes, view.samples, Denoiser::fast, picture); });
    std::ofstream(argv[6], std::ios::binary) << encode_image(picture, ImageFormat::pfm);
    TemporalDenoiser denoiser;
    Framebuffer frame;
    const double frame_ms = median_ms(21, [&] {
        denoiser.finish(passes, view.samples, view.camera, picture);
        tone_map(picture, passes, exposure, frame);
    });
    fmt::print(R"({{"filter_ms": {}, "frame_ms": {}}})", filter_ms, frame_ms);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
