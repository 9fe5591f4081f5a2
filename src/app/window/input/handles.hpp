#pragma once

#include <vector>

#include "app/window/workspace.hpp"

// Where in the picture the things are that only the editor shows: for drawing them and for taking hold of them.

namespace minirt {

struct HandleShape {
    Handle handle;
    std::vector<dvec2> path;        ///< An arrow's two ends, points along an arc, or the middle of a square or a dot.
    std::optional<int> world_axis;  ///< The nearest to its own, which gives it its colour.
};

struct LightMarker {
    Id id;
    dvec2 pixel;
    Colour colour;
    std::optional<dvec2> aim;  ///< A pixel along a spot light's beam.
};

/// What a drag acts on: the selection, less cameras and what is locked.
std::vector<Id> handled_ids(const Workspace& workspace);

const SelectionSummary& summary_of(const Workspace& workspace);

/// None for an axis that is seen end-on, or an arc edge-on. During a drag, only the handle that is held.
std::vector<HandleShape> handles_of(const Workspace& workspace, const Projection& projection);

/// None unless the user is editing, so that a plain view is the picture and nothing else.
std::vector<LightMarker> light_markers(const Workspace& workspace, const Projection& projection);

std::optional<Handle> handle_at(const Workspace& workspace, const dvec2& pixel);
std::optional<Id> marker_at(const Workspace& workspace, const dvec2& pixel);

inline dvec3 world_axis(int axis) { return {axis == 0, axis == 1, axis == 2}; }

}  // namespace minirt
