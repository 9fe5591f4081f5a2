#pragma once

#include "app/window/workspace.hpp"
#include "minirt/scene/description.hpp"

// Bringing new elements and files into the scene.

namespace minirt {

void add_and_select(Workspace& workspace, const Element& element);

/// Adds and selects an element in front of the camera. For a mesh, asks for its file first.
void add_in_view(Workspace& workspace, const Description& description);

/// Asks for a texture or mesh file, reads it, and gives `use` its index in the scene.
void ask_for_asset(Workspace& workspace, Field::Type type, const std::function<void(std::uint32_t)>& use);

}  // namespace minirt
