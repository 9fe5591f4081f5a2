#include "minirt/platform/x11.hpp"

#include <SDL.h>
#include <SDL_syswm.h>

#include <cstdlib>
#include <utility>

#ifdef SDL_VIDEO_DRIVER_X11

/// Xlib's function of this name.
#define XLIB(name) reinterpret_cast<decltype(&(name))>(SDL_LoadFunction(xlib(), #name))

namespace minirt {
namespace {

/// The copy that SDL has loaded. It is not linked, so that minirt starts on a machine that has none.
void* xlib() {
    static void* const library = SDL_LoadObject("libX11.so.6");
    return library;
}

struct X11Window {
    Display* display;
    Window id;
};

std::optional<X11Window> x11_window(SDL_Window* window) {
    SDL_SysWMinfo system{};
    SDL_VERSION(&system.version);
    if (SDL_GetWindowWMInfo(window, &system) == SDL_FALSE || system.subsystem != SDL_SYSWM_X11 || xlib() == nullptr)
        return std::nullopt;
    return X11Window{system.info.x11.display, system.info.x11.window};
}

Uint16 modifiers_of(const XKeyEvent& key) {
    const auto flag = [&](unsigned mask, int modifier) { return (key.state & mask) != 0 ? modifier : 0; };
    return flag(ControlMask, KMOD_LCTRL) | flag(ShiftMask, KMOD_LSHIFT) | flag(Mod1Mask, KMOD_LALT);
}

/// SDL passes on each X11 event just before the events that it makes of it.
int correct_modifiers(void* /*data*/, SDL_Event* event) {
    static std::optional<Uint16> pressed_with;
    if (event->type == SDL_SYSWMEVENT) {
        const XEvent& raw = event->syswm.msg->msg.x11.event;
        pressed_with = raw.type == KeyPress ? std::optional(modifiers_of(raw.xkey)) : std::nullopt;
        return 0;
    }
    // X11 does not count a modifier in its own press.
    if (event->type != SDL_KEYDOWN || event->key.keysym.scancode >= SDL_SCANCODE_LCTRL) return 1;
    const std::optional<Uint16> modifiers = std::exchange(pressed_with, {});
    if (!modifiers) return 1;
    SDL_Event corrected = *event;
    corrected.key.keysym.mod = (event->key.keysym.mod & ~(KMOD_CTRL | KMOD_SHIFT | KMOD_ALT)) | *modifiers;
    if (corrected.key.keysym.mod == event->key.keysym.mod) return 1;
    SDL_PushEvent(&corrected);  // Where SDL2 runs on SDL3, a filter is given a copy, and changes to it are lost.
    return 0;
}

}  // namespace

void use_x11_modifiers() {
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    SDL_SetEventFilter(correct_modifiers, nullptr);
}

std::optional<float> x11_desktop_dpi(SDL_Window* window) {
    const std::optional<X11Window> x11 = x11_window(window);
    const char* value = x11 ? XLIB(XGetDefault)(x11->display, "Xft", "dpi") : nullptr;
    const float dpi = value != nullptr ? std::strtof(value, nullptr) : 0;
    return dpi > 0 ? std::optional(dpi) : std::nullopt;
}

std::optional<glm::ivec2> x11_pointer(SDL_Window* window) {
    const std::optional<X11Window> x11 = x11_window(window);
    if (!x11) return std::nullopt;
    Window other = 0;
    glm::ivec2 on_screen{};
    glm::ivec2 inside{};
    unsigned buttons = 0;
    const auto query = XLIB(XQueryPointer);
    query(x11->display, x11->id, &other, &other, &on_screen.x, &on_screen.y, &inside.x, &inside.y, &buttons);
    return inside;
}

}  // namespace minirt

#else

namespace minirt {

void use_x11_modifiers() {}
std::optional<float> x11_desktop_dpi(SDL_Window* /*window*/) { return std::nullopt; }
std::optional<glm::ivec2> x11_pointer(SDL_Window* /*window*/) { return std::nullopt; }

}  // namespace minirt

#endif
