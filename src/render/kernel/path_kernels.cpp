// The path tracer's way in. It is compiled once for each instruction set, apart from the other kernels.

#include <memory>

#include "render/kernel/integrator/path/path_integrator.hpp"

KERNEL_NAMESPACE_BEGIN

namespace {

PathIntegrator& path_integrator() {
    thread_local const std::unique_ptr<PathIntegrator> integrator(new PathIntegrator);
    return *integrator;
}

}  // namespace

void add_samples(const PathContext& context, glm::ivec2 corner, SampleRange samples, RenderPasses& passes) {
    path_integrator().add_samples(context, corner, samples, passes);
}

std::vector<PathSegment> probe_paths(const PathContext& context, glm::ivec2 pixel) {
    return path_integrator().probe(context, pixel);
}

KERNEL_NAMESPACE_END
