#pragma once

#include "app/window/workspace.hpp"

// The dialogs that export a film. It renders in the background, in its turn among the photos, and later edits do not
// affect it.

namespace minirt {

/// Up to the last key. A scene in which nothing moves is offered a turntable instead.
void ask_for_film(Workspace& workspace);

/// The view circles what it looks at, while the keys play.
void ask_for_turntable(Workspace& workspace);

}  // namespace minirt
