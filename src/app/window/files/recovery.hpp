#pragma once

#include "app/window/workspace.hpp"

// Keeping unsaved edits where they outlive the program.

namespace minirt {

/// For each turn of the event loop: starts writing the recovery copy when that is due, and removes it once nothing is
/// unsaved. It takes time in proportion to the edits, whatever the size of the scene.
/// True if it has a failure to show.
bool update_recovery(Workspace& workspace);

/// The edits have been saved or discarded: removes their copy, and the one that they were restored from.
void remove_recovery(Workspace& workspace);

/// For the end of the program. Unless the user chose to quit, it writes unsaved edits to `SCENE.recovered.rt` in place
/// of the running copy, and says so on standard error. False if they could be written nowhere.
bool write_final_recovery(Workspace& workspace);

}  // namespace minirt
