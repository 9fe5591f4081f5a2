// The path tracer's way in. It is compiled once for each instruction set, apart from the other kernels.

#include <memory>

#include "render/kernel/integrator/path/path_integrator.hpp"

KERNEL_NAMESPACE_BEGIN

void add_samples(const PathContext& context, glm::ivec2 corner, SampleRange samples, RenderPasses& passes) {
    thread_local const std::unique_ptr<PathIntegrator> integrator(new PathIntegrator);
    integrator->add_samples(context, corner, samples, passes);
}

KERNEL_NAMESPACE_END
