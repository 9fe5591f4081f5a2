#pragma once

#include "app/window/workspace.hpp"
#include "minirt/scene/description.hpp"

// Bringing an image's or a model's file into the scene. It is read in the background, while the user goes on.

namespace minirt {

/// Is given the asset's index in the scene. It is not called if the user cancels or another scene takes the window.
using UseAsset = std::function<void(std::uint32_t)>;

/// `type` is `texture` or `model`. Shows a model's warnings, and complains of a file that cannot be read.
void load_asset(Workspace& workspace, Field::Type type, const std::filesystem::path& file, const UseAsset& use);

/// Asks for the file first, and again if it cannot be read.
void ask_for_asset(Workspace& workspace, Field::Type type, const UseAsset& use);

}  // namespace minirt
