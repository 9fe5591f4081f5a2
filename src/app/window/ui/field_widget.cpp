#include "app/window/ui/field_widget.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/window/actions/field_actions.hpp"
#include "app/window/ui/field_choosers.hpp"
#include "app/window/ui/widgets.hpp"
#include "minirt/edit/keying.hpp"
#include "minirt/edit/steps.hpp"

namespace minirt {
namespace {

using theme::em;

/// A stripe along the foot of the last item.
void underline_item(float share, ImU32 colour) {
    const ImVec2 high = ImGui::GetItemRectMax();
    const float left = ImGui::GetItemRectMin().x + em(0.2F);
    ImGui::GetWindowDrawList()->AddRectFilled({left, high.y - em(0.12F)},
                                              {std::lerp(left, high.x - em(0.2F), share), high.y}, colour);
}

/// Red, green or blue: for x, y and z, or for a colour's channels.
void underline_component(int component) {
    underline_item(1, theme::faded(theme::axes.at(static_cast<std::size_t>(component)), 0.55F));
}

/// `is_short` is for a keyed value, whose digits between two keys are of no interest and would not fit.
const char* number_format(const Field& field, bool is_short) {
    if (field.type == Field::Type::whole || field.type == Field::Type::colour) return "%.0f";
    if (field.type == Field::Type::direction) return "%.3g";
    return is_short ? "%.5g" : "%.10g";
}

/// An element's own value once the shown one has gone from `before` to `after`.
Value following(const Value& own, const Value& before, const Value& after, std::optional<int> component, bool adds) {
    if (own.index() != after.index()) return after;
    const auto follow = [&]<class T>(T result) -> Value {
        if constexpr (std::is_same_v<T, double> || std::is_same_v<T, dvec3> || std::is_same_v<T, Colour>) {
            if (adds) return result + (std::get<T>(after) - std::get<T>(before));
        }
        if constexpr (std::is_same_v<T, dvec3> || std::is_same_v<T, Colour>) {
            if (!component) return after;
            result[*component] = std::get<T>(after)[*component];
            return result;
        } else {
            return after;
        }
    };
    return std::visit(follow, own);
}

}  // namespace

void FieldWidget::draw(Workspace& workspace, Id id, const SharedField& shared, const Value& value) {
    const Row row{workspace, id, *shared.field, shared, value};
    switch (row.field.type) {
        case Field::Type::point:
        case Field::Type::direction:
            return draw_triple(row);
        case Field::Type::scale:
            return draw_scale(row);
        case Field::Type::colour:
            return draw_colour(row);
        case Field::Type::choice:
        case Field::Type::material:
        case Field::Type::group:
            return draw_choice(workspace, id, shared, std::get<std::string>(value));
        case Field::Type::text:
            return draw_text(row);
        case Field::Type::texture:
        case Field::Type::model:
            return draw_asset(workspace, id, shared, value);
        default:
            return draw_number(row);
    }
}

void FieldWidget::end_frame(Workspace& workspace) {
    numbers_.end_frame(workspace);
    if (!numbers_.is_typing()) before_typing_.clear();
}

void FieldWidget::draw_number(const Row& row) {
    if (std::holds_alternative<std::monostate>(row.value)) {
        if (ImGui::Button(row.is_mixed({}) ? mixed_text : "Automatic", {-1, 0}))
            set_field(row.workspace, row.id, row.field, row.field.first_value);
        return;
    }
    double number = std::get<double>(row.value);
    if (drag_number(row, {}, number, -1)) apply_number(row, number, {});
    if (row.field.range.usual_high < 1000 && !row.is_mixed({}))
        underline_item(static_cast<float>(std::clamp(number / row.field.range.usual_high, 0.0, 1.0)), theme::accent);
}

void FieldWidget::draw_triple(const Row& row) {
    const ImGuiID self = ImGui::GetID("triple");
    const bool is_direction = row.field.type == Field::Type::direction;
    dvec3 triple = draft_ && draft_owner_ == self ? *draft_ : std::get<dvec3>(row.value);
    const float width = shared_width(3);
    bool active = false;
    for (int axis = 0; axis < 3; ++axis) {
        ImGui::PushID(axis);
        if (axis > 0) ImGui::SameLine();
        if (drag_number(row, axis, triple[axis], width) && (!is_direction || triple != dvec3(0)))
            apply_number(row, triple, is_direction ? std::nullopt : std::optional(axis));
        active = active || ImGui::IsItemActive();
        underline_component(axis);
        ImGui::PopID();
    }
    if (active && is_direction) {
        draft_ = triple;
        draft_owner_ = self;
    } else if (draft_owner_ == self) {
        draft_.reset();
    }
}

void FieldWidget::draw_scale(const Row& row) {
    const ImGuiID self = ImGui::GetID("scale");
    const dvec3 scale = std::get<dvec3>(row.value);
    if (scale != dvec3(scale.x)) split_scale_ = self;
    if (split_scale_ == self) return draw_triple(row);
    double factor = scale.x;
    if (drag_number(row, {}, factor, 2 * shared_width(3) + ImGui::GetStyle().ItemSpacing.x))
        apply_number(row, dvec3(factor), {});
    ImGui::SameLine();
    if (ImGui::Button("x, y, z", {-1, 0})) split_scale_ = self;
    tooltip("Scale each axis by itself");
}

void FieldWidget::draw_colour(const Row& row) {
    if (std::holds_alternative<std::monostate>(row.value)) {
        if (ImGui::Button(row.is_mixed({}) ? mixed_text : "Add", {-1, 0}))
            set_field(row.workspace, row.id, row.field, Colour(40));
        return;
    }
    Colour colour = std::get<Colour>(row.value);
    const float width = shared_width(3) - std::ceil((ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x) / 3);
    for (int channel = 0; channel < 3; ++channel) {
        ImGui::PushID(channel);
        if (double level = colour[channel]; drag_number(row, channel, level, width)) {
            colour[channel] = static_cast<float>(level);
            apply_number(row, colour, channel);
        }
        underline_component(channel);
        ImGui::PopID();
        ImGui::SameLine();
    }
    if (pick_colour(colour)) set_field(row.workspace, row.id, row.field, colour);
}

void FieldWidget::draw_text(const Row& row) {
    if (row.workspace.wanted_box == PanelBox::name) ImGui::SetKeyboardFocusHere();
    std::string text = pending_text_.value_or(std::get<std::string>(row.value));
    if (text_box(text)) pending_text_ = text;
    // Renaming a group rewrites all its members, and a name that is being replaced is empty for a moment.
    const bool waits = ImGui::IsItemActive() && (row.id.kind == Id::Kind::group || pending_text_ == "");
    if (!pending_text_ || waits) return;
    const std::string name = *std::exchange(pending_text_, {});
    if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) set_field(row.workspace, row.id, row.field, name);
}

bool FieldWidget::drag_number(const Row& row, std::optional<int> component, double& number, float width) {
    const Field& field = row.field;
    const bool is_colour = field.type == Field::Type::colour;
    const double grain = is_colour ? 1 : step_of(field, row.workspace.reach) / 10;
    const double before = number;
    const Editor& editor = row.workspace.editor;
    const bool is_short = editor.time() > 0 && std::abs(number) < 1e4 && has_keys(editor, row.id, field);
    ImGui::SetNextItemWidth(width);
    const std::optional<double> changed =
        numbers_.draw(number, grain, row.is_mixed(component) ? mixed_text : number_format(field, is_short),
                      is_colour || field.type == Field::Type::whole);
    number = changed.value_or(number);
    const Touched place{row.id, field.name, is_colour ? std::nullopt : component};
    if (ImGui::IsItemActive()) row.workspace.touched = place;
    if (row.workspace.touched == place && !is_colour) {
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), theme::dim_text,
                                            ImGui::GetStyle().FrameRounding);
    }
    if (changed && !numbers_.is_typing() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 0)) {
        number = before + std::round((number - before) / grain * 100) / 100 * grain;
        if (field.type == Field::Type::size || field.type == Field::Type::scale)
            number = std::max(number, std::min(before, grain));
    }
    return changed.has_value();
}

void FieldWidget::apply_number(const Row& row, const Value& value, std::optional<int> component) {
    Workspace& workspace = row.workspace;
    const bool adds = !numbers_.is_typing() && row.is_mixed(component) && row.field.type != Field::Type::direction;
    const auto change = [&](const Value& own) { return following(own, row.value, value, component, adds); };
    // A dragged number is clamped to the field's range, and a typed one is refused.
    if (!numbers_.is_typing()) return void(change_field(workspace, row.id, row.field, change));
    if (std::exchange(typed_box_, ImGui::GetID("typed")) != ImGui::GetID("typed")) before_typing_.clear();
    if (numbers_.is_restoring() && !before_typing_.empty()) return void(edit(workspace, before_typing_));
    if (before_typing_.empty() && row.is_mixed({})) {
        for (const Id id : ids_edited_with(workspace.editor, row.id, row.field))
            before_typing_.push_back({id, get_element(workspace.editor.scene(), id)});
    }
    if (const std::optional<std::string> problem = range_problem(row.field, value)) {
        numbers_.refuse(std::string(row.field.name) + " " + *problem);
    } else if (!change_field(workspace, row.id, row.field, change)) {
        numbers_.refuse(std::exchange(workspace.notice, {}).text);  // The complaint waits until the typing ends.
    }
}

}  // namespace minirt
