#pragma once

#include <cstdint>
#include <memory>

#include "minirt/edit/drag.hpp"
#include "minirt/edit/slide.hpp"

namespace minirt {

/// One of the things around the selection that the mouse can hold.
struct Handle {
    enum class Kind : std::uint8_t { move, turn, resize };

    Kind kind = Kind::move;
    std::optional<int> axis;  ///< The world's or, to resize, the selection's own. With none, it acts in every way.
    bool operator==(const Handle&) const = default;
};

/// The selection in the mouse's hold.
struct Drag {
    Arrangement start;
    Handle handle;
    Grip grip;
    std::optional<Slide> slide;
    bool is_standing = false;
};

/// What the handles need to know of the selection. It is kept until that or the scene changes.
struct SelectionSummary {
    std::shared_ptr<const std::vector<Id>> selection;
    std::pair<std::size_t, double> revision_and_time{};

    std::optional<dvec3> pivot;
    glm::dmat3 axes{1};
    std::vector<Handle> handles;  ///< Those that would change something.
    std::vector<Id> cutters;
};

}  // namespace minirt
