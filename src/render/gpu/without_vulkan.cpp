// Takes the place of this folder in a build that found no Vulkan headers or no glslang.

#include "render/gpu_renderer.hpp"

namespace minirt {
namespace {

[[noreturn]] void refuse_gpu() { throw GpuError("this minirt was built without Vulkan, so it cannot use a GPU"); }

}  // namespace

std::vector<GpuInfo> list_gpus() { refuse_gpu(); }
int gpu_index_of(const Device& /*device*/) { refuse_gpu(); }

void GpuRenderer::note_edit(const World& /*world*/) {}
bool GpuRenderer::render(const Kernels&, const RenderContext&, Framebuffer&, Band) { refuse_gpu(); }
bool GpuRenderer::add_samples(const Kernels&, const PathContext&, RenderPasses&, SampleRange, Band) { refuse_gpu(); }

}  // namespace minirt
