// Compiled once for each instruction set.

#include "render/kernels.hpp"

#include <memory>

#include "render/kernel/integrator/ray_tester.hpp"
#include "render/kernel/integrator/whitted.hpp"

KERNEL_NAMESPACE_BEGIN

// In path_kernels.cpp.
void add_samples(const PathContext& context, glm::ivec2 corner, SampleRange samples, RenderPasses& passes);
std::vector<PathSegment> probe_paths(const PathContext& context, glm::ivec2 pixel);

// In material/albedo_tables.cpp.
std::span<const std::uint32_t> reflection_albedos();
std::span<const float> glass_albedos();

namespace {

// Each thread keeps its working memory from one call to the next. No call starts other tasks, so no thread is ever
// inside one twice.

WhittedIntegrator& whitted_integrator() {
    thread_local const std::unique_ptr<WhittedIntegrator> integrator(new WhittedIntegrator);
    return *integrator;
}

void render_tile(const RenderContext& context, glm::ivec2 corner, Framebuffer& target) {
    whitted_integrator().render_tile(context, corner, target);
}

void probe(const RenderContext& context, Probe& probe) {
    const std::unique_ptr<ProbeObserver> observer(new ProbeObserver(context, probe));
    Framebuffer unused;
    whitted_integrator().render_tile(context, probe.pixel / tile_size * tile_size, unused, observer.get());
}

RayTester& ray_tester() {
    thread_local const std::unique_ptr<RayTester> tester(new RayTester);
    return *tester;
}

void trace(const RenderContext& context, std::span<const TestRay> rays, std::span<TestResult> results) {
    ray_tester().trace(context, rays, results);
}

std::uint32_t medium_at_origin(const RenderContext& context) { return ray_tester().medium_at_origin(context); }

}  // namespace

extern const Kernels kernels{bvh_width, render_tile,      add_samples,        probe,        probe_paths,
                             trace,     medium_at_origin, reflection_albedos, glass_albedos};

KERNEL_NAMESPACE_END
