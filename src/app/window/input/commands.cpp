#include "app/window/input/commands.hpp"

#include <SDL.h>

#include <stdexcept>

#include "app/window/workspace.hpp"

namespace minirt {
namespace {

std::string cap_of(const Key& key) {
    switch (key.code) {
        case SDL_SCANCODE_LEFT:
            return "←";
        case SDL_SCANCODE_RIGHT:
            return "→";
        case SDL_SCANCODE_UP:
            return "↑";
        case SDL_SCANCODE_DOWN:
            return "↓";
        case SDL_SCANCODE_RETURN:
            return "Enter";
        case SDL_SCANCODE_ESCAPE:
            return "Esc";
        default:
            break;
    }
    const bool by_position = (key.modifiers & Key::ctrl) == 0 && SDL_WasInit(SDL_INIT_VIDEO) != 0;
    const std::string own = by_position ? SDL_GetKeyName(SDL_GetKeyFromScancode(key.code)) : "";
    return own.empty() ? SDL_GetScancodeName(key.code) : own;
}

}  // namespace

const Command& command_named(std::string_view name) {
    for (const CommandGroup& group : command_groups()) {
        for (const Command& command : group.commands) {
            if (command.name == name) return command;
        }
    }
    throw std::logic_error("there is no command " + std::string(name));
}

void run(const Command& command, Workspace& workspace, double sign) {
    workspace.drag.reset();
    workspace.editor.end_step();
    command.act(workspace, sign);
    if (command.hold != Command::Hold::steps) workspace.editor.end_step();
}

std::string label_of(const Key& key) {
    const auto with = [&](unsigned modifier, const char* name) {
        return std::string((key.modifiers & modifier) != 0 ? name : "");
    };
    return with(Key::ctrl, "Ctrl+") + with(Key::alt, "Alt+") + with(Key::shift, "Shift+") + cap_of(key);
}

std::string keys_of(const Command& command) {
    std::string text(command.gesture);
    for (const Key& key : command.keys) {
        text.append(text.empty() ? "" : " ").append(label_of(key));
    }
    return text;
}

}  // namespace minirt
