#pragma once

#include <glm/vec2.hpp>
#include <memory>

#include "minirt/render/renderer.hpp"

namespace minirt {

/// All that decides a picture, but for edits to the renderer's scene.
struct Shot {
    std::shared_ptr<const Renderer> renderer;
    View view;
    glm::ivec2 size{};

    bool is_path_traced() const { return view.mode == DisplayMode::path; }
    bool operator==(const Shot&) const = default;
};

/// Whether the path tracer's samples of one shot are fit to show for the other: only the exposure and the selection may
/// differ.
inline bool has_same_samples(Shot a, const Shot& b) {
    a.view.exposure = b.view.exposure;
    a.view.marked = b.view.marked;
    return a == b;
}

/// The same, had the camera not moved.
inline bool has_same_lighting(Shot a, const Shot& b) {
    a.view.camera = b.view.camera;
    return has_same_samples(std::move(a), b);
}

}  // namespace minirt
