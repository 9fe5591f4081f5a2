#pragma once

#include "app/window/workspace.hpp"

namespace minirt {

/// Asks what to do with the newest recovery copy of the scene in the window, if it has one. Restoring it is a step
/// that can be undone, and the copy stays on disk until its edits are saved, discarded or in a newer copy.
void offer_recovery(Workspace& workspace);

}  // namespace minirt
