// What SDL does not tell of X11. On any other window system these do nothing.
#pragma once

#include <glm/vec2.hpp>
#include <optional>

struct SDL_Window;

namespace minirt {

/// Makes each key press carry the Ctrl, Shift and Alt that X11 says were down at that moment.
///
/// SDL resets its own idea of them to the keyboard's present state whenever the pointer enters the window or a click
/// ends. If events are waiting by then, Ctrl+Z can come through as Z.
void use_x11_modifiers();

/// The `Xft.dpi` resource, by which X11 desktops publish their scale: 96 is 100%. Nothing if it is not set.
std::optional<float> x11_desktop_dpi(SDL_Window* window);

/// Where the pointer is in the window, even while another program has grabbed it.
std::optional<glm::ivec2> x11_pointer(SDL_Window* window);

}  // namespace minirt
