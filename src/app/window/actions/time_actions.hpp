#pragma once

#include "app/window/workspace.hpp"

// Going through time, which is never an edit. A view that is a keyed camera's goes with that camera.

namespace minirt {

/// Hiding it goes back to time 0.
void toggle_timeline(Workspace& workspace);

/// Shows the timeline, stops playing, and goes to a time in seconds.
void go_to_time(Workspace& workspace, double time);

/// To the frame that is `count` frames on, or to a key that is all but on it.
void step_frames(Workspace& workspace, double count);

/// Among the keys of the selection or the view or, if those have none, among all. The first stop is time 0.
void go_to_next_key(Workspace& workspace, bool backwards);

/// Plays from the present time up to the last key, over and over, or stops on the nearest frame.
void toggle_playing(Workspace& workspace);

/// While playing, catches up with the clock. Call it only when the last change is on its way to the screen, since a
/// second one would be work for nothing. True if the time has changed.
bool advance_playback(Workspace& workspace);

/// The selection or, if there is none, the view's camera: what the key command and the timeline are about.
std::vector<Id> animated_subjects(const Workspace& workspace);

}  // namespace minirt
