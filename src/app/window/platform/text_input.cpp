#include "app/window/platform/text_input.hpp"

#include <SDL_events.h>

namespace minirt {
namespace {

bool may_start_typing(const SDL_Event& event) {
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
        return event.button.button == SDL_BUTTON_LEFT;
    if (event.type != SDL_KEYDOWN) return false;
    const SDL_Keysym& key = event.key.keysym;
    return (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 || key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER;
}

int watch_for_typing(void* /*data*/, SDL_Event* event) {
    if (may_start_typing(*event) && SDL_IsTextInputActive() == SDL_FALSE) SDL_StartTextInput();
    return 0;
}

}  // namespace

void start_managing_text_input() {
    SDL_StopTextInput();
    SDL_AddEventWatch(watch_for_typing, nullptr);
}

void set_text_input(bool is_typing) {
    if (is_typing == (SDL_IsTextInputActive() == SDL_TRUE)) return;
    if (is_typing) return SDL_StartTextInput();
    const bool has_unhandled_input =
        SDL_HasEvent(SDL_KEYDOWN) == SDL_TRUE || SDL_HasEvents(SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP) == SDL_TRUE;
    if (!has_unhandled_input) SDL_StopTextInput();
}

}  // namespace minirt
