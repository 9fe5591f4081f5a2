#pragma once

#include <optional>

struct SDL_Window;

namespace minirt {

/// The `Xft.dpi` resource, by which X11 desktops publish their scale: 96 is 100%. Nothing if it is not set.
std::optional<float> x11_desktop_dpi(SDL_Window* window);

}  // namespace minirt
