// The members of `Renderer` that show how a picture comes about.

#include "render/kernels.hpp"
#include "render/path_context.hpp"
#include "render/world/tree_boxes.hpp"

namespace minirt {

Probe Renderer::probe(const View& view, Resolution size, glm::ivec2 pixel) const {
    const View one_ray{
        .camera = view.camera, .samples = 1, .depth = view.depth, .lights = view.lights, .sky = view.sky};
    Probe probe{pixel};
    kernels_->probe(RenderContext(*world_, one_ray, size.width, size.height), probe);
    return probe;
}

std::vector<PathSegment> Renderer::probe_paths(const View& view, Resolution size, glm::ivec2 pixel) const {
    View paths = focused(view);
    paths.mode = DisplayMode::path;
    paths.samples = std::max(view.samples, 32);
    const RenderContext context(*world_, paths, size.width, size.height);
    return kernels_->probe_paths(PathContext(context, *light_sources_), pixel);
}

std::vector<TreeBox> Renderer::tree_boxes(int level, std::size_t most) const {
    return tree_boxes_of(*world_, level, most);
}

}  // namespace minirt
