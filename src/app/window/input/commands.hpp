#pragma once

#include <SDL_keyboard.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace minirt {

struct Workspace;

struct Key {
    static constexpr unsigned ctrl = 1;
    static constexpr unsigned alt = 2;
    static constexpr unsigned shift = 4;

    SDL_Scancode code;  ///< The key's position. With Ctrl, the letter that a US keyboard has there, wherever it is.
    double sign = 1;    ///< Which way the command acts.
    unsigned modifiers = 0;
};

/// One row of the table behind the keys, the help and the panel's buttons.
struct Command {
    /// What holding the key does, and what the action's amount means.
    enum class Hold : std::uint8_t {
        nothing,
        repeats,  ///< At the keyboard's own rate.
        steps,    ///< In taps: one at once, and after a moment a steady stream of tenths.
        glides,   ///< In seconds, four times as many with Shift.
    };

    std::string_view name;  ///< Also the label of its button.
    std::string_view help;
    std::vector<Key> keys;
    Hold hold = Hold::nothing;
    void (*act)(Workspace&, double amount) = nullptr;
    std::string_view gesture;  ///< In place of keys and an action, for what the mouse does.
};

struct CommandGroup {
    std::string_view title;
    std::vector<Command> commands;
};

std::span<const CommandGroup> command_groups();

/// `name` is one of the table's.
const Command& command_named(std::string_view name);

/// Acts as one tap of the command's key, which is one step to undo.
void run(const Command& command, Workspace& workspace, double sign = 1);

/// As in "W" or "Ctrl+Z": on the user's keyboard if there is a window, else on a US one.
std::string label_of(const Key& key);

/// The labels of the command's keys, or its gesture.
std::string keys_of(const Command& command);

}  // namespace minirt
