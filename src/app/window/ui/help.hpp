#pragma once

#include <array>
#include <string_view>

namespace minirt {

/// A tab of the help, with the titles of the groups of commands in each of its columns.
struct HelpPage {
    const char* title;
    std::array<std::string_view, 2> left;
    std::array<std::string_view, 2> right;
};

inline constexpr std::array help_pages{HelpPage{"Viewing", {"Flying", "Display"}, {"Inspecting", "Files"}},
                                       HelpPage{"Editing", {"Lighting", "Arranging"}, {"Building", "Animating"}}};

/// Draws the command table, with the keys as the user's keyboard labels them.
void draw_help();

}  // namespace minirt
