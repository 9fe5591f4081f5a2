#pragma once

#include "app/window/files/loading.hpp"

// Putting another scene in the window. Loading happens on another thread, and never discards edits unasked.

namespace minirt {

/// A floor, a light and a sky.
Prepared empty_scene(Strictness strictness);

/// Replaces the scene and its history, and looks through its camera number `camera`, from 0.
void install(Workspace& workspace, Prepared prepared, std::size_t camera = 0);

void open_scene(Workspace& workspace, const std::filesystem::path& file);
void ask_to_open(Workspace& workspace);
void open_neighbour(Workspace& workspace, bool backwards);
void new_scene(Workspace& workspace);

/// Opens the file that the error card is about without its faulty lines, as `--lenient` does, reloads included.
void open_anyway(Workspace& workspace);
bool can_open_anyway(const Workspace& workspace);

/// Reloads the file if it has changed, and takes in what has been loaded. False if nothing has happened.
bool follow_disk(Workspace& workspace);

}  // namespace minirt
