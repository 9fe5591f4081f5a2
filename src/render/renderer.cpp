#include "minirt/render/renderer.hpp"

#include "render/distances_in_view.hpp"
#include "render/gpu_renderer.hpp"
#include "render/path_context.hpp"
#include "render/path_picture.hpp"
#include "render/tiles.hpp"

namespace minirt {

Renderer::Renderer(const Scene& scene)
    : kernels_(&current_kernels()),
      world_(std::make_unique<World>(scene, kernels_->bvh_width)),
      light_sources_(std::make_unique<LightSources>()),
      gpu_(std::make_unique<GpuRenderer>()) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::update(const Scene& scene, std::span<const Id> changed) {
    world_->update(scene, changed);
    light_sources_->forget_emitters();
    gpu_->note_edit(*world_);
}

View Renderer::focused(View view) const {
    if (Camera& camera = view.camera; camera.aperture > 0 && camera.focus == 0) {
        const std::optional<Pick> middle = pick(camera.position, camera.direction);
        camera.focus = middle ? distance(middle->point, camera.position) : 0;
    }
    return view;
}

bool Renderer::render(const View& view, Framebuffer& target, Band band, const std::stop_token& stop) const {
    if (view.mode == DisplayMode::path) return render_paths(*this, view, target, {}, stop);
    RenderContext context(*world_, focused(view), target.width, target.height, stop);
    if (view.mode == DisplayMode::depth) context.distances_in_view = distances_in_view(*kernels_, context);
    target.has_alpha = view.is_transparent;
    if (is_drawn_on_gpu(view)) return gpu_->render(*kernels_, context, target, band);
    for_each_tile(context, band, [&](glm::ivec2 corner) { kernels_->render_tile(context, corner, target); });
    return !stop.stop_requested();
}

RenderPasses Renderer::make_passes(const View& view, int width, int height) const {
    RenderPasses passes;
    passes.width = width;
    passes.height = height;
    const auto allocate = [&](auto&... channels) { (channels.resize(passes.pixel_count()), ...); };
    allocate(passes.colour, passes.albedo, passes.normal, passes.depth, passes.emission, passes.bright_emission,
             passes.bright_coverage, passes.luminance_squared);
    if (view.is_transparent) allocate(passes.alpha);
    if (ShadowCatcherPasses& catcher = passes.catcher; (world_->root.features & feature_catcher) != 0)
        allocate(catcher.coverage, catcher.background, catcher.lit, catcher.unshadowed);
    return passes;
}

bool Renderer::add_samples(const View& view, RenderPasses& passes, SampleRange samples, Band band,
                           const std::stop_token& stop) const {
    const RenderContext context(*world_, focused(view), passes.width, passes.height, stop);
    const PathContext path(context, *light_sources_);
    if (view.device.is_gpu) return gpu_->add_samples(*kernels_, path, passes, samples, band);
    for_each_tile(context, band, [&](glm::ivec2 corner) { kernels_->add_samples(path, corner, samples, passes); });
    return !stop.stop_requested();
}

std::optional<Pick> Renderer::pick(const dvec3& origin, const dvec3& direction, std::span<const Id> ignored) const {
    // Marched shapes take their detail from the size of a pixel, so this stands for an ordinary window.
    const View view{.camera = {origin, direction}, .samples = 1, .mode = DisplayMode::flat};
    RenderContext context(*world_, view, Resolution().width, Resolution().height);
    context.ignored = ignored;
    const TestRay ray{{}, context.forward, std::numeric_limits<float>::max()};
    TestResult hit;
    kernels_->trace(context, {&ray, 1}, {&hit, 1});
    if (!hit.is_hit) return std::nullopt;
    return Pick{{Id::Kind::object, hit.object},
                origin + normalize(direction) * double{hit.distance},
                hit.normal,
                hit.copy != no_copy ? std::optional(Id{Id::Kind::copy, hit.copy}) : std::nullopt};
}

}  // namespace minirt
