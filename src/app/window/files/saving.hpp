#pragma once

#include "app/window/workspace.hpp"

// Keeping the user's work. A save that fails says why, and leaves the edits and the file as they were.

namespace minirt {

/// Saves to the scene's file, and then runs `next`. It asks first if another program has changed the file, or there is
/// none but a model's.
void save(Workspace& workspace, const std::function<void()>& next = {});
void save_as(Workspace& workspace, const std::function<void()>& next = {});

/// Runs `next`, which would lose unsaved edits, once the user has saved or discarded them.
void after_keeping_edits(Workspace& workspace, const std::function<void()>& next);
void ask_to_quit(Workspace& workspace);

/// Records that the scene is now what this version of its file holds.
void note_disk_version(Workspace& workspace, const std::filesystem::path& path, std::optional<FileStamp> stamp,
                       std::size_t fingerprint);

}  // namespace minirt
