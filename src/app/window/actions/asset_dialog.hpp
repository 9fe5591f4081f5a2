#pragma once

#include "app/window/workspace.hpp"
#include "minirt/scene/description.hpp"

namespace minirt {

/// Asks for a texture's or mesh's file, reads it in the background, and gives `use` its index in the scene.
/// The dialog stays open until the file is read, and closing it cancels.
void ask_for_asset(Workspace& workspace, Field::Type type, const std::function<void(std::uint32_t)>& use);

}  // namespace minirt
