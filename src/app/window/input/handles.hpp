#pragma once

#include <vector>

#include "app/window/workspace.hpp"

// Where in the picture the things are that only the editor shows: for drawing them and for taking hold of them.

namespace minirt {

/// An arrow from the selection along one world axis.
struct Handle {
    int axis;
    dvec2 from;
    dvec2 to;
};

struct LightMarker {
    Id id;
    dvec2 pixel;
    Colour colour;
    std::optional<dvec2> aim;  ///< A pixel along a spot light's beam.
};

/// The middle of the handles. It gives a hold on the selection even where something else hides that.
std::optional<dvec2> hub_of(const Workspace& workspace, const Projection& projection);

/// None for an axis that is seen end-on.
std::vector<Handle> handles_of(const Workspace& workspace, const Projection& projection);

/// None unless the user is editing, so that a plain view is the picture and nothing else.
std::vector<LightMarker> light_markers(const Workspace& workspace, const Projection& projection);

bool is_on_hub(const Workspace& workspace, const dvec2& pixel);
std::optional<int> handle_at(const Workspace& workspace, const dvec2& pixel);
std::optional<Id> marker_at(const Workspace& workspace, const dvec2& pixel);

inline dvec3 world_axis(int axis) { return {axis == 0, axis == 1, axis == 2}; }

}  // namespace minirt
