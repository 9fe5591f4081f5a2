#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "app/window/ui/theme.hpp"

// Small parts that the panel and the dialogs share. Text is shown as it is, with `%` and `##` meaning nothing.

namespace minirt {

struct Workspace;

/// A window that the user can neither move nor resize.
inline constexpr ImGuiWindowFlags fixed_window =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav;

void plain_text(std::string_view text, ImU32 colour = theme::text);
void wrapped_text(std::string_view text, ImU32 colour = theme::text);
void bold_text(std::string_view text, ImU32 colour = theme::text);

/// A rule and a title.
void heading(std::string_view title);

/// For the last item.
void tooltip(std::string_view text);

/// Writes into the last item, cut off at its edge, `indent` from its left.
void text_on_item(std::string_view text, float indent, ImU32 colour = theme::text);

/// The sign for a key.
void draw_diamond(ImVec2 middle, float radius, ImU32 colour);

/// One line of a list. True when clicked.
bool list_row(int id, std::string_view text, bool selected, float indent = 0);

/// The width of each of `count` items that share the rest of the line.
float shared_width(int count);

/// A button for a command of the table, with its help and keys as a tooltip.
void command_button(Workspace& workspace, std::string_view name, float width, bool enabled = true,
                    std::string_view label = {});

struct AnswerButton {
    std::string label;
    ImU32 fill = theme::field;
    ImU32 colour = theme::text;
};

/// The buttons at the foot of a dialog, on as many lines as they need. Returns the index of the one clicked.
std::optional<std::size_t> answer_buttons(std::span<const AnswerButton> buttons);

/// The width that they take on one line.
float width_of(std::span<const AnswerButton> buttons);

/// A box to type in. True when the text has changed.
bool text_box(std::string& text);

}  // namespace minirt
