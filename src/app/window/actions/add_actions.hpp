#pragma once

#include "app/window/workspace.hpp"
#include "minirt/edit/placement.hpp"
#include "minirt/scene/description.hpp"

// Bringing new elements and files into the scene.

namespace minirt {

/// On the surface under a pixel, if there is one nearer than `farthest`, and otherwise in mid-air.
Site site_at(const Workspace& workspace, const dvec2& pixel, double farthest = limits::magnitude);
Site site_in_view(const Workspace& workspace);

void add_and_select(Workspace& workspace, const Element& element);

/// Adds and selects a mesh or a model. `model` is an index into the scene's models.
void add_model(Workspace& workspace, const Description& description, std::uint32_t model, const Site& site);

/// Adds and selects an element in front of the camera. For a mesh or a model, asks for its file first.
void add_in_view(Workspace& workspace, const Description& description);

}  // namespace minirt
