#pragma once

#include "app/window/workspace.hpp"
#include "minirt/scene/description.hpp"

// Bringing new elements and files into the scene.

namespace minirt {

void add_and_select(Workspace& workspace, const Element& element);

/// Adds and selects an element in front of the camera. For a mesh, asks for its file first.
void add_in_view(Workspace& workspace, const Description& description);

}  // namespace minirt
