#pragma once

#include <memory>
#include <optional>

#include "app/window/platform/file_watch.hpp"
#include "minirt/render/comparison.hpp"

// The part of the workspace that shows how a picture comes about.

namespace minirt {

/// One pixel of one view.
struct ViewedPixel {
    View view;
    Resolution size;
    glm::ivec2 pixel;
    bool operator==(const ViewedPixel&) const = default;
};

/// A pixel, and what the renderer last said of it.
struct InspectedPixel {
    ViewedPixel place;
    std::optional<std::size_t> probed_with;  ///< The renderer's revision, as are those below.
    Probe probe;
    std::string report;
    std::vector<PathSegment> paths;  ///< Only for a pixel that is pinned in path mode.
};

struct Inspector {
    bool follows_pointer = false;
    std::optional<InspectedPixel> hovered;
    std::optional<InspectedPixel> pinned;
    bool shows_frustum = false;
    std::optional<int> tree_level;
    std::vector<TreeBox> tree_boxes;
    std::size_t boxes_from = 0;
};

/// Another program's picture, held against the scene as it was when that was asked for.
struct ComparedPicture {
    enum class Shown : std::uint8_t { theirs, ours, difference };

    std::filesystem::path file;
    FileWatch watch;
    Camera camera;
    std::size_t scene = 0;
    Comparison comparison;
    Framebuffer difference;
    std::string report;
    Shown shown = Shown::difference;
};

}  // namespace minirt
