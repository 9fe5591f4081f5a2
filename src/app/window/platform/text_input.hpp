#pragma once

// SDL's text input is on only while the user types in a box. At other times an input method would take the letter keys
// for composing text, and they would never arrive as commands.

namespace minirt {

/// Turns text input off, and from then on turns it on at each click or key that may give a box the keyboard.
/// SDL discards text while it is off, so waiting until that event is handled would lose what is typed straight after.
void start_managing_text_input();

/// Call after handling events.
void set_text_input(bool is_typing);

}  // namespace minirt
