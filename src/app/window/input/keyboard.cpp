#include "app/window/input/keyboard.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/files/opening.hpp"

namespace minirt {
namespace {

constexpr Seconds shortest_glide{0.03};
constexpr Seconds hold_delay{0.3};
constexpr Seconds longest_gap{0.25};  ///< After a stall, a held key does not make up for more than this.

struct Binding {
    const Command* command = nullptr;
    double sign = 1;
};

unsigned modifiers_of(int sdl_modifiers) {
    const auto flag = [&](int mask, unsigned bit) { return (sdl_modifiers & mask) != 0 ? bit : 0; };
    return flag(KMOD_CTRL | KMOD_GUI, Key::ctrl) | flag(KMOD_ALT, Key::alt) | flag(KMOD_SHIFT, Key::shift);
}

Key key_of(const SDL_Keysym& pressed) {
    Key key{pressed.scancode, 1, modifiers_of(pressed.mod)};
    if (key.code == SDL_SCANCODE_KP_ENTER) key.code = SDL_SCANCODE_RETURN;
    // A keyboard with no Latin letters has its shortcuts where a US one does.
    if ((key.modifiers & Key::ctrl) != 0 && pressed.sym < 128) {
        const bool is_letter = pressed.sym >= SDLK_a && pressed.sym <= SDLK_z;
        key.code =
            is_letter ? static_cast<SDL_Scancode>(SDL_SCANCODE_A + (pressed.sym - SDLK_a)) : SDL_SCANCODE_UNKNOWN;
    }
    return key;
}

/// Shift, which is down for flying fast, keeps a key from its command only if the two together have another.
Binding binding_of(const Key& pressed) {
    Binding unshifted;
    for (const CommandGroup& group : command_groups()) {
        for (const Command& command : group.commands) {
            for (const Key& key : command.keys) {
                if (key.code != pressed.code) continue;
                if (key.modifiers == pressed.modifiers) return {&command, key.sign};
                if (key.modifiers == (pressed.modifiers & ~Key::shift)) unshifted = {&command, key.sign};
            }
        }
    }
    return unshifted;
}

bool is_allowed(const Command& command, const Workspace& workspace, bool typing) {
    if (!accepts_edits(workspace)) return command.name == "Close" || command.name == "Quit";
    return !typing || command.name == "Quit" || command.name == "Save" || command.name == "Save as";
}

bool is_release_waiting() {
    SDL_PumpEvents();
    return SDL_HasEvent(SDL_KEYUP) == SDL_TRUE;
}

}  // namespace

void Keyboard::press(const SDL_KeyboardEvent& event, Workspace& workspace, bool typing) {
    modifiers_ = event.keysym.mod;
    const Key key = key_of(event.keysym);
    if (workspace.dialog && key.code == SDL_SCANCODE_RETURN && event.repeat == 0)
        return answer(workspace.dialog, false);
    if (can_open_anyway(workspace) && !workspace.dialog && !typing && key.code == SDL_SCANCODE_RETURN &&
        event.repeat == 0)
        return open_anyway(workspace);
    const auto [command, sign] = binding_of(key);
    if (command == nullptr || !is_allowed(*command, workspace, typing)) return;
    if (event.repeat != 0 && command->hold != Command::Hold::repeats) return;
    if (command->hold == Command::Hold::glides) {
        glide(*command, workspace, sign * shortest_glide);
        held_[event.keysym.scancode] = {command, sign, now() + shortest_glide};
        return;
    }
    run(*command, workspace, sign);
    if (command->hold == Command::Hold::steps) held_[event.keysym.scancode] = {command, sign, now() + hold_delay};
}

void Keyboard::release(const SDL_KeyboardEvent& event, Workspace& workspace) {
    modifiers_ = event.keysym.mod;
    const auto held = held_.extract(event.keysym.scancode);
    if (held && held.mapped().command->hold == Command::Hold::glides) catch_up(held.mapped(), workspace);
}

void Keyboard::advance(Workspace& workspace) {
    if (!accepts_edits(workspace)) held_.clear();
    // After a stall, a key that was only tapped still seems held until its release has been read.
    if (is_editing() && is_release_waiting()) return;
    for (auto& entry : held_) catch_up(entry.second, workspace);
}

unsigned Keyboard::modifiers() const { return modifiers_of(modifiers_); }

bool Keyboard::is_editing() const {
    return std::ranges::any_of(held_,
                               [](const auto& entry) { return entry.second.command->hold == Command::Hold::steps; });
}

void Keyboard::glide(const Command& command, Workspace& workspace, Seconds time) const {
    command.act(workspace, time.count() * ((modifiers_ & KMOD_SHIFT) != 0 ? 4 : 1));
}

void Keyboard::catch_up(Held& held, Workspace& workspace) const {
    const Time time = now();
    held.acted_until = std::max(held.acted_until, time - longest_gap);
    if (time <= held.acted_until) return;
    if (held.command->hold == Command::Hold::glides) {
        return glide(*held.command, workspace, held.sign * (time - std::exchange(held.acted_until, time)));
    }
    const double tenths = std::floor((time - held.acted_until) / frame_period);
    held.acted_until += tenths * frame_period;
    if (tenths > 0) held.command->act(workspace, held.sign * tenths / 10);
}

}  // namespace minirt
