#include "app/window/platform/x11_pointer.hpp"

#include <SDL_syswm.h>

namespace minirt {

std::optional<glm::ivec2> x11_pointer(SDL_Window* window) {
    SDL_SysWMinfo system{};
    SDL_VERSION(&system.version);
    if (SDL_GetWindowWMInfo(window, &system) == SDL_FALSE || system.subsystem != SDL_SYSWM_X11) return std::nullopt;
    Window other = 0;
    glm::ivec2 on_screen{};
    glm::ivec2 in_window{};
    unsigned buttons = 0;
    XQueryPointer(system.info.x11.display, system.info.x11.window, &other, &other, &on_screen.x, &on_screen.y,
                  &in_window.x, &in_window.y, &buttons);
    return in_window;
}

}  // namespace minirt
