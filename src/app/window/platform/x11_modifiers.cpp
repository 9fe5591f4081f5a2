#include "app/window/platform/x11_modifiers.hpp"

#include <SDL_events.h>
#include <SDL_syswm.h>

#include <optional>
#include <utility>

namespace minirt {
namespace {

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
    if (const std::optional<Uint16> modifiers = std::exchange(pressed_with, {})) {
        event->key.keysym.mod = (event->key.keysym.mod & ~(KMOD_CTRL | KMOD_SHIFT | KMOD_ALT)) | *modifiers;
    }
    return 1;
}

}  // namespace

void use_x11_modifiers() {
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    SDL_SetEventFilter(correct_modifiers, nullptr);
}

}  // namespace minirt
