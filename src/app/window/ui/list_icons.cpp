#include "app/window/ui/list_icons.hpp"

#include <cmath>
#include <numbers>

#include "app/window/ui/widgets.hpp"
#include "minirt/scene/description.hpp"

namespace minirt {
namespace {

using theme::em;

/// `x` and `y` are in heights of the text.
ImVec2 beside(const ImVec2& point, float x, float y) {
    return {point.x + x * ImGui::GetFontSize(), point.y + y * ImGui::GetFontSize()};
}

float stroke_width() { return ImGui::GetFontSize() / 13; }

void draw_eye(ImDrawList& list, const ImVec2& middle, bool is_shut, ImU32 colour) {
    list.PathLineTo(beside(middle, -0.45F, 0));
    list.PathBezierQuadraticCurveTo(beside(middle, 0, -0.55F), beside(middle, 0.45F, 0), 8);
    list.PathBezierQuadraticCurveTo(beside(middle, 0, 0.55F), beside(middle, -0.45F, 0), 8);
    list.PathStroke(colour, ImDrawFlags_None, stroke_width());
    if (is_shut)
        return list.AddLine(beside(middle, -0.38F, 0.35F), beside(middle, 0.32F, -0.41F), colour, stroke_width());
    list.AddCircleFilled(middle, em(0.13F), colour);
}

void draw_padlock(ImDrawList& list, const ImVec2& middle, bool is_shut, ImU32 colour) {
    constexpr float pi = std::numbers::pi_v<float>;
    const float shift = is_shut ? 0 : 0.3F;
    list.AddRectFilled(beside(middle, -0.3F, -0.05F), beside(middle, 0.3F, 0.4F), colour, em(0.06F));
    list.PathLineTo(beside(middle, shift - 0.18F, 0));
    list.PathArcTo(beside(middle, shift, -0.2F), 0.18F * ImGui::GetFontSize(), pi, 2 * pi, 6);
    list.PathLineTo(beside(middle, shift + 0.18F, is_shut ? 0 : -0.1F));
    list.PathStroke(colour, ImDrawFlags_None, stroke_width());
}

}  // namespace

RowIcons::RowIcons(int depth) : is_hovered_(ImGui::IsItemHovered()) {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float level = std::floor((low.y + high.y) / 2);
    swatch_ = {low.x + em(0.9F + 0.7F * static_cast<float>(depth)), level};
    eye_ = {high.x - em(2.2F), level};
    padlock_ = {high.x - em(0.95F), level};
}

void RowIcons::draw_arrow(bool is_open) const {
    // It points right, or with x and y exchanged, down.
    const auto corner = [&](float x, float y) { return is_open ? beside(swatch_, -y, x) : beside(swatch_, x, y); };
    ImGui::GetWindowDrawList()->AddTriangleFilled(corner(-0.2F, -0.33F), corner(0.3F, 0), corner(-0.2F, 0.33F),
                                                  theme::text);
}

void RowIcons::draw_swatch(const Element& element) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Field* field = describe(element).find("colour");
    if (field == nullptr) return list.AddCircle(swatch_, em(0.27F), theme::dim_text);
    const Colour colour = std::get<Colour>(field->get(element)) / 255.0F;
    list.AddCircleFilled(swatch_, em(0.33F) + 1, theme::field_hovered);  // So that a black one shows.
    list.AddCircleFilled(swatch_, em(0.33F), ImColor(colour.r, colour.g, colour.b));
}

void RowIcons::draw_text(const std::string& label, const std::string& note, bool is_dim) const {
    const ImVec2 low = ImGui::GetItemRectMin();
    const float indent = swatch_.x - low.x + em(0.8F);
    ImGui::PushClipRect(low, {eye_.x - em(0.6F), ImGui::GetItemRectMax().y}, true);
    text_on_item(label, indent, is_dim ? theme::dim_text : theme::text);
    text_on_item(note, indent + em(0.5F) + ImGui::CalcTextSize(label.c_str()).x, theme::dim_text);
    ImGui::PopClipRect();
}

void RowIcons::draw_flags(const Membership& membership) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto colour = [&](Part part, bool is_set) {
        if (is_hovered_ && part_under_pointer() == part) return theme::text;
        return is_set ? theme::accent : theme::dim_text;
    };
    if (is_hovered_ || membership.is_hidden)
        draw_eye(list, eye_, membership.is_hidden, colour(Part::eye, membership.is_hidden));
    if (is_hovered_ || membership.is_locked)
        draw_padlock(list, padlock_, membership.is_locked, colour(Part::padlock, membership.is_locked));
}

RowIcons::Part RowIcons::part_under_pointer() const {
    const float x = ImGui::GetIO().MousePos.x;
    if (x > (eye_.x + padlock_.x) / 2) return Part::padlock;
    if (x > eye_.x - em(0.6F)) return Part::eye;
    return x < swatch_.x + em(0.7F) ? Part::arrow : Part::text;
}

}  // namespace minirt
