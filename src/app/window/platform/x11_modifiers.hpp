#pragma once

namespace minirt {

/// Makes each key press carry the Ctrl, Shift and Alt that X11 says were down at that moment.
///
/// SDL resets its own idea of them to the keyboard's present state whenever the pointer enters the window or a click
/// ends. If events are waiting by then, Ctrl+Z can come through as Z.
void use_x11_modifiers();

}  // namespace minirt
