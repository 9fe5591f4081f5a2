#pragma once

#include <span>

#include "app/window/workspace.hpp"

namespace minirt {

/// Takes files that were dropped together at a pixel of the window. The first scene among them is opened. With none,
/// models are added there, and images are taken for theirs. With none of those either, the first image textures the
/// object there, or becomes the sky.
void drop_files(Workspace& workspace, std::span<const std::filesystem::path> files, const dvec2& pixel);

}  // namespace minirt
