#pragma once

#include "app/window/workspace.hpp"

namespace minirt {

/// Asks for a photo's size, samples and file, and takes it. It replaces a file only once the user has agreed, and never
/// one of the scene's own.
void ask_for_photo(Workspace& workspace);

}  // namespace minirt
