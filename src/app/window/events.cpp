// Which part of the window gets each event.

#include "app/window/event_loop.hpp"
#include "app/window/files/photo.hpp"
#include "app/window/files/reloading.hpp"
#include "app/window/files/saving.hpp"

namespace minirt {

void EventLoop::handle(const SDL_Event& event) {
    if (event.type == SDL_USEREVENT) return;  // A worker has ended a job, and only wakes the loop.
    interface_due_ = now();
    switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            handle_key(event);
            break;
        case SDL_MOUSEMOTION:
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
        case SDL_MOUSEWHEEL:
            handle_mouse(event);
            break;
        case SDL_DROPFILE:
            if (workspace_.phase == Phase::running && !workspace_.quit) dropped_.emplace_back(event.drop.file);
            SDL_free(event.drop.file);
            return;
        case SDL_DROPTEXT:
            SDL_free(event.drop.file);
            return;
        case SDL_QUIT:
            if (!workspace_.quit) return ask_to_quit(workspace_);
            cancel_photos(workspace_);
            return;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) retry_reload(workspace_);
            [[fallthrough]];
        default:
            interface_.feed(event);
            return;
    }
    viewport_.note_input(now() - std::chrono::milliseconds(SDL_GetTicks() - event.common.timestamp));
    close_undo_step();
}

void EventLoop::handle_key(const SDL_Event& event) {
    const bool typing = Interface::is_typing();
    interface_.feed(event);
    if (event.type == SDL_KEYUP) return keyboard_.release(event.key, workspace_);
    if (event.key.keysym.sym == SDLK_ESCAPE && !typing && interface_.close_popup()) return;
    keyboard_.press(event.key, workspace_, typing);
    interface_.fit_picture();  // The key may have toggled the panel, and the next event may be a click or a screenshot.
    // The next keys may be meant for a dialog that this one has opened, or not for one that it has closed.
    if (typing || workspace_.dialog || workspace_.wanted_box) interface_.lay_out();
}

void EventLoop::handle_mouse(const SDL_Event& event) {
    interface_.feed(event);
    const Pointer pointer{interface_.pointer(), keyboard_.modifiers()};
    const bool is_free = accepts_edits(workspace_) && !Interface::wants_mouse();
    if (event.type == SDL_MOUSEMOTION) mouse_.move(event.motion, pointer, screen_.density(), workspace_);
    if (event.type == SDL_MOUSEBUTTONUP) mouse_.release(event.button.button, workspace_);
    if (event.type == SDL_MOUSEBUTTONDOWN && is_free) mouse_.press(event.button, pointer, workspace_);
    if (event.type == SDL_MOUSEWHEEL && is_free) Mouse::scroll(event.wheel.preciseY, pointer, workspace_);
}

}  // namespace minirt
