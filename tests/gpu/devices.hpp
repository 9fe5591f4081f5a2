#pragma once

// Comparing what the GPU draws with what the CPU does.

#include "render/paths.hpp"

namespace minirt::testing {

inline View on_gpu(View view) {
    view.device = {.is_gpu = true};
    return view;
}

inline void check_like_cpu(const Renderer& renderer, const View& view, const Shot& shot = {}, double least = 99.5) {
    CHECK(agreement(picture_of(renderer, on_gpu(view), shot), picture_of(renderer, view, shot)) >= least);
}

inline void check_like_cpu(const Scene& scene, const Shot& shot = {}, double least = 99.5) {
    check_like_cpu(Renderer(scene), view_of(scene, shot), shot, least);
}

inline void check_like_cpu(const std::string& text, const Shot& shot = {}, double least = 99.5) {
    INFO(text.substr(0, 3000));
    check_like_cpu(scene_from(text), shot, least);
}

/// Checks that the mean of each pass is the CPU's, to 2%.
void check_paths_like_cpu(const Renderer& renderer, const View& view);
void check_paths_like_cpu(const Scene& scene);
void check_paths_like_cpu(const std::string& text);

/// A model of several instances, whose materials have every kind of map, holes, glass and light.
ModelData sampler_model();

/// A texture with detail in every channel. A third of it is holes, and a third half transparent, if it `has_alpha`.
std::function<Texel(int x, int y)> speckles(bool has_alpha);

}  // namespace minirt::testing
