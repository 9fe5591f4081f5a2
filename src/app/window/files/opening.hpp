#pragma once

#include "app/window/workspace.hpp"

// Putting another scene in the window. Loading happens on another thread, and never discards edits unasked.

namespace minirt {

/// A scene that is ready to draw, or the reasons why not.
struct Prepared {
    Loaded loaded;
    std::size_t fingerprint = 0;
    std::shared_ptr<Renderer> renderer;
};

Prepared prepare(Loaded loaded);

/// Replaces the scene, and looks through its camera number `camera`, from 0.
void install(Workspace& workspace, Prepared prepared, std::size_t camera = 0);

void open_scene(Workspace& workspace, const std::filesystem::path& file);
void ask_to_open(Workspace& workspace);
void open_neighbour(Workspace& workspace, bool backwards);

/// A floor, a light and a sky.
void new_scene(Workspace& workspace);

/// Has another go at a version that failed to load: a texture that it lacked may be there by now.
void retry_reload(Workspace& workspace);

/// Reloads the file if it has changed, and takes in what has been loaded. False if nothing has happened.
bool follow_disk(Workspace& workspace);

}  // namespace minirt
