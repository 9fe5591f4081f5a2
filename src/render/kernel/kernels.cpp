// Compiled once for each instruction set.

#include "render/kernels.hpp"

#include <memory>

#include "render/kernel/integrator/probe.hpp"
#include "render/kernel/integrator/whitted.hpp"

KERNEL_NAMESPACE_BEGIN

// In path_kernels.cpp.
void add_samples(const PathContext& context, glm::ivec2 corner, SampleRange samples, RenderPasses& passes);

namespace {

// Each thread keeps its working memory from one call to the next. Neither call starts other tasks, so no thread is ever
// inside one twice.

void render_tile(const RenderContext& context, glm::ivec2 corner, Framebuffer& target) {
    thread_local const std::unique_ptr<WhittedIntegrator> integrator(new WhittedIntegrator);
    integrator->render_tile(context, corner, target);
}

void trace(const RenderContext& context, std::span<const ProbeRay> rays, std::span<ProbeResult> results) {
    thread_local const std::unique_ptr<ProbeTracer> tracer(new ProbeTracer);
    tracer->trace(context, rays, results);
}

}  // namespace

extern const Kernels kernels{bvh_width, render_tile, add_samples, trace};

KERNEL_NAMESPACE_END
