#include "app/debugging.hpp"

#include <fmt/format.h>

#include "app/console.hpp"
#include "app/headless.hpp"
#include "minirt/app/element_names.hpp"
#include "minirt/format/message.hpp"
#include "minirt/render/comparison.hpp"
#include "minirt/scene/start_view.hpp"

namespace minirt {
namespace {

constexpr int exit_pictures_differ = 3;

View traced_view(const Scene& scene, const Options& options) {
    ViewOptions traced = options.picture.view;
    traced.mode = DisplayMode::trace;
    traced.samples = traced.samples.value_or(1);
    View view = resolve_view(traced, scene.render);
    view.camera = start_camera(scene, options.picture.camera);
    return view;
}

}  // namespace

int run_probe(const Loaded& loaded, const Options& options, glm::ivec2 pixel) {
    const Resolution size = size_for(loaded.scene, options);
    if (pixel.x >= size.width || pixel.y >= size.height) {
        throw UsageError(
            fmt::format("there is no pixel {},{}: the picture is {}x{}, and counts from 0,0. --size changes it",
                        pixel.x, pixel.y, size.width, size.height));
    }
    const Probe probe = Renderer(loaded.scene).probe(traced_view(loaded.scene, options), size, pixel);
    const ElementNamer name_of = element_namer(loaded.scene, loaded.document);
    print_result(options.json ? to_json(probe, name_of) : to_text(probe, name_of));
    return EXIT_SUCCESS;
}

int run_compare(const Loaded& loaded, const Options& options) {
    const std::filesystem::path& file = options.picture.compared;
    if (std::error_code error; equivalent(file, options.output, error))
        throw std::runtime_error(
            fmt::format("cannot write {}: it would overwrite the picture to compare", options.output.string()));
    Framebuffer theirs = read_compared_picture(file);
    const Comparison comparison =
        compare(Renderer(loaded.scene), loaded.scene, traced_view(loaded.scene, options), std::move(theirs));
    if (!options.output.empty()) write_output(encode_image(side_by_side(comparison), options.format), options);
    const std::string report = to_text(comparison, element_namer(loaded.scene, loaded.document));
    options.output == "-" ? print_message(report) : print_result(report);
    return comparison.agrees() ? EXIT_SUCCESS : exit_pictures_differ;
}

}  // namespace minirt
