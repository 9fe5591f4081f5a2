#include "app/window/ui/dialog_box.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "app/window/input/arithmetic.hpp"
#include "app/window/platform/file_names.hpp"
#include "app/window/ui/widgets.hpp"

namespace minirt {
namespace {

using theme::em;

/// In the order of the buttons.
enum class Clicked : std::uint8_t { safe, cancel, risky };

std::vector<AnswerButton> buttons_of(const Dialog& dialog) {
    std::vector<AnswerButton> buttons{{dialog.safe.label + "  (Enter)", theme::accent_fill},
                                      {dialog.cancel_label + "  (Esc)"}};
    const char* key = dialog.quit_key_discards ? "  (Ctrl+Q)" : "";
    if (dialog.risky) buttons.push_back({dialog.risky->label + key, theme::field, theme::error});
    return buttons;
}

std::optional<Clicked> draw_answers(std::span<const AnswerButton> buttons) {
    const std::optional<std::size_t> index = answer_buttons(buttons);
    return index ? std::optional(static_cast<Clicked>(*index)) : std::nullopt;
}

/// Side by side, each under its label. What is not a whole number counts as zero, which answering refuses.
void draw_numbers(Dialog& dialog) {
    const float width = shared_width(static_cast<int>(dialog.numbers.size()));
    for (Dialog::Number& number : dialog.numbers) {
        if (&number != dialog.numbers.data()) ImGui::SameLine();
        ImGui::BeginGroup();
        ImGui::AlignTextToFramePadding();
        plain_text(number.label, theme::dim_text);
        ImGui::SetNextItemWidth(width);
        std::string text = std::to_string(*number.value);
        if (ImGui::InputText(("##" + number.label).c_str(), &text, ImGuiInputTextFlags_AutoSelectAll)) {
            const double value = evaluate_arithmetic(text).value_or(0);
            *number.value = value == std::floor(value) && std::abs(value) < 1e9 ? static_cast<int>(value) : 0;
            dialog.error.clear();
        }
        ImGui::EndGroup();
    }
}

}  // namespace

void DialogBox::draw(std::optional<Dialog>& dialog) {
    if (!dialog) return;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, screen, IM_COL32(0, 0, 0, 110));
    if (std::exchange(dialog->is_new, false)) {
        ++renewals_;
        listed_.reset();
        ImGui::SetNextWindowFocus();
    }
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    const std::vector<AnswerButton> buttons = buttons_of(*dialog);
    const ImVec2 padding(em(1.3F), em(1.1F));
    ImGui::SetNextWindowSize({std::min(std::max(em(27), width_of(buttons) + 2 * padding.x), screen.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    const ImGuiWindowFlags with_tab_key = fixed_window & ~ImGuiWindowFlags_NoNavInputs;
    ImGui::Begin("dialog", nullptr, dialog->numbers.empty() ? fixed_window : with_tab_key);
    bold_text(dialog->title);
    ImGui::Spacing();
    if (!dialog->text.empty()) wrapped_text(dialog->text, theme::dim_text);
    const bool chosen = dialog->name && draw_files(*dialog, *dialog->name);
    if (!dialog->numbers.empty()) draw_numbers(*dialog);
    if (!dialog->error.empty()) wrapped_text(dialog->error, theme::error);
    const std::optional<Clicked> clicked = draw_answers(buttons);
    ImGui::End();
    ImGui::PopStyleVar(2);
    if (clicked == Clicked::cancel) dialog.reset();
    if (chosen || clicked == Clicked::safe || clicked == Clicked::risky) answer(dialog, clicked == Clicked::risky);
}

bool DialogBox::draw_files(Dialog& dialog, std::string& typed) {
    ImGui::PushID(renewals_);
    // As Tab goes from box to box, there is a moment when none has the keyboard.
    const bool is_tabbing = std::exchange(had_active_item_, ImGui::IsAnyItemActive()) && !dialog.numbers.empty();
    if (!had_active_item_ && !is_tabbing && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) ImGui::SetKeyboardFocusHere();
    if (text_box(typed)) dialog.error.clear();
    ImGui::PopID();

    const std::filesystem::path file = dialog.folder / typed_path(typed);
    if (std::exchange(listed_, file.parent_path()) != file.parent_path()) {
        std::error_code unreadable;
        whereabouts_ = weakly_canonical(absolute(file.parent_path() / ".", unreadable), unreadable);
        names_ = list_folder(file.parent_path(), dialog.extensions, true);
        names_.insert(names_.begin(), "../");
    }
    wrapped_text(whereabouts_.native(), theme::dim_text);
    ImGui::BeginChild("names", {0, std::min(em(11), ImGui::GetIO().DisplaySize.y / 4)});
    bool chosen = false;
    for (int row = 0; const std::string& name : names_) {
        if (!list_row(row++, name, file.filename() == name)) continue;
        chosen = file.filename() == name;
        const bool is_folder = name.ends_with('/');
        dialog.folder = is_folder ? (whereabouts_ / name).lexically_normal() : file.parent_path();
        typed = is_folder ? file.filename().string() : name;
        ++renewals_;
    }
    ImGui::EndChild();
    return chosen;
}

}  // namespace minirt
