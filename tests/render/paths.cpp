#include "render/paths.hpp"

#include <numeric>

namespace minirt::testing {

View path_view_of(const Scene& scene, const PathShot& shot) {
    View view = view_of(scene, {.samples = shot.samples, .depth = shot.depth, .mode = DisplayMode::path});
    view.denoises = false;
    return view;
}

RenderPasses passes_of(const Renderer& renderer, const View& view, int width, int height) {
    RenderPasses passes = renderer.make_passes(view, width, height);
    REQUIRE(renderer.add_samples(view, passes, {0, view.samples}));
    return passes;
}

RenderPasses passes_of(const Scene& scene, const PathShot& shot) {
    return passes_of(Renderer(scene), path_view_of(scene, shot), shot.side, shot.side);
}

double mean_of(const Channel& channel) {
    return std::accumulate(channel.begin(), channel.end(), 0.0) / static_cast<double>(channel.size());
}

glm::dvec3 mean_of(const Channels3& channels) {
    return {mean_of(channels.channel[0]), mean_of(channels.channel[1]), mean_of(channels.channel[2])};
}

void check_green(const Scene& scene, double expected, double tolerance, const PathShot& shot) {
    on_every_set(
        [&] { CHECK(mean_of(passes_of(scene, shot).colour).g == Approx(expected).epsilon(tolerance).margin(1e-6)); });
}

void check_green(const std::string& text, double expected, double tolerance, const PathShot& shot) {
    INFO(text);
    check_green(with_mesh(text), expected, tolerance, shot);
}

Scene with_panorama(const std::string& text, int width, const std::function<float(int, int)>& radiance_at) {
    Scene scene = with_texture(text, width, width / 2, [](int /*x*/, int /*y*/) { return opaque_alpha; });
    TextureImage image = *scene.textures.at(0).contents;
    for (int n = 0; n < width * image.height; ++n)
        image.linear.insert(image.linear.end(), 3, radiance_at(n % width, n / width));
    scene.textures[0].contents = std::make_shared<const TextureImage>(std::move(image));
    return scene;
}

}  // namespace minirt::testing
