#include "app/window/platform/x11_scale.hpp"

#include <SDL_syswm.h>

#include <cstdlib>

namespace minirt {

std::optional<float> x11_desktop_dpi(SDL_Window* window) {
    SDL_SysWMinfo system{};
    SDL_VERSION(&system.version);
    if (SDL_GetWindowWMInfo(window, &system) == SDL_FALSE || system.subsystem != SDL_SYSWM_X11) return std::nullopt;
    const char* value = XGetDefault(system.info.x11.display, "Xft", "dpi");
    const float dpi = value != nullptr ? std::strtof(value, nullptr) : 0;
    return dpi > 0 ? std::optional(dpi) : std::nullopt;
}

}  // namespace minirt
