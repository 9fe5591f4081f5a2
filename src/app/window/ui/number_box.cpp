#include "app/window/ui/number_box.hpp"

#include <fmt/printf.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <utility>

#include "app/window/input/arithmetic.hpp"
#include "app/window/ui/fonts.hpp"
#include "app/window/ui/theme.hpp"

namespace minirt {
namespace {

constexpr const char* number_label = "##number";

}  // namespace

std::optional<double> NumberBox::draw(double number, double speed, const char* format, bool is_whole) {
    // ImGui starts the typing, but its own box drops some characters and reads only up to the first that it does not
    // understand. So a plain text box with the same id takes over from the next frame.
    const ImGuiID id = ImGui::GetID(number_label);
    if (entry_ && entry_->id == id && ImGui::TempInputIsActive(id)) return draw_entry(*entry_);
    const double original = number;
    const bool changed = ImGui::DragScalar(number_label, ImGuiDataType_Double, &number, static_cast<float>(speed),
                                           nullptr, nullptr, format, is_whole ? 0 : ImGuiSliderFlags_NoRoundToFormat);
    if (!ImGui::TempInputIsActive(id)) return changed ? std::optional(number) : std::nullopt;
    const std::string text = fmt::sprintf(format, original);
    if (entry_) ended_ = std::move(entry_);
    entry_ = Entry{id, original, text, text};
    return std::nullopt;
}

std::optional<double> NumberBox::draw_entry(Entry& entry) {
    request_glyphs(entry.text);
    ImGui::PushStyleColor(ImGuiCol_Text, entry.error.empty() ? theme::text : theme::error);
    const bool edited = ImGui::InputText(number_label, &entry.text);
    ImGui::PopStyleColor();
    const bool is_original = entry.text == entry.original_text;
    if (edited) {
        const std::optional<double> value = evaluate_arithmetic(entry.text);
        entry.error = value ? "" : "\"" + entry.text + "\" is not a number, or a sum such as 2*(1+0.5)";
        if (value && !is_original) {
            entry.has_replaced_original = true;
            return value;
        }
    }
    const bool restores = (is_original || !entry.error.empty()) && std::exchange(entry.has_replaced_original, false);
    return restores ? std::optional(entry.original) : std::nullopt;
}

void NumberBox::refuse(std::string reason) {
    if (entry_) entry_->error = std::move(reason);
}

void NumberBox::end_frame(Workspace& workspace) {
    if (entry_ && !ImGui::TempInputIsActive(entry_->id)) ended_ = std::exchange(entry_, {});
    const std::optional<Entry> ended = std::exchange(ended_, {});
    if (ended && !ended->error.empty()) complain(workspace, ended->error + ". The value stays " + ended->original_text);
}

}  // namespace minirt
