#include "minirt/render/renderer.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>

#include "render/kernels.hpp"

namespace minirt {

Renderer::Renderer(const Scene& scene)
    : kernels_(&current_kernels()), world_(std::make_unique<World>(scene, kernels_->bvh_width)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::update(const Scene& scene, std::span<const Id> changed) { world_->update(scene, changed); }

bool Renderer::render(const View& view, Framebuffer& target, Band band, const std::stop_token& stop) const {
    View focused = view;
    if (Camera& camera = focused.camera; camera.aperture > 0 && camera.focus == 0) {
        const std::optional<Pick> middle = pick(camera.position, camera.direction);
        camera.focus = middle ? distance(middle->point, camera.position) : 0;
    }
    const RenderContext context(*world_, focused, target.width, target.height, stop);
    target.has_alpha = view.is_transparent;

    const auto tiles_in = [](int pixels) { return (pixels + tile_size - 1) / tile_size; };
    const int columns = tiles_in(target.width);
    const int count = columns * tiles_in(std::min(band.end, target.height) - band.begin);
    // Tiles differ widely in cost, so each thread takes more as it comes free: a run of neighbours, which share cache
    // lines, and towards the end only one.
    const int threads = std::min(count, tbb::this_task_arena::max_concurrency());
    std::atomic<int> next = 0;
    tbb::parallel_for(0, threads, [&](int /*thread*/) {
        for (int end = 0; end < count && !stop.stop_requested();) {
            const int run = std::clamp((count - end) / (16 * threads), 1, 8);
            const int first = next.fetch_add(run);
            end = std::min(first + run, count);
            for (int tile = first; tile < end; ++tile) {
                kernels_->render_tile(context, {tile % columns * tile_size, band.begin + tile / columns * tile_size},
                                      target);
            }
        }
        std::atomic_thread_fence(std::memory_order_seq_cst);  // For the pixels that were streamed.
    });
    return !stop.stop_requested();
}

std::optional<Pick> Renderer::pick(const dvec3& origin, const dvec3& direction) const {
    // Marched shapes take their detail from the size of a pixel, so this stands for an ordinary window.
    const View view{.camera = {origin, direction}, .samples = 1, .mode = DisplayMode::flat};
    const RenderContext context(*world_, view, Resolution().width, Resolution().height);
    const ProbeRay ray{{}, context.forward, std::numeric_limits<float>::max()};
    ProbeResult hit;
    kernels_->trace(context, {&ray, 1}, {&hit, 1});
    if (!hit.is_hit) return std::nullopt;
    return Pick{{Id::Kind::object, hit.object}, origin + normalize(direction) * double{hit.distance}, hit.normal};
}

}  // namespace minirt
