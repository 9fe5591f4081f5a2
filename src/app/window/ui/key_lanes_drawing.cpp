#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/window/ui/fonts.hpp"
#include "app/window/ui/key_lanes.hpp"
#include "app/window/ui/widgets.hpp"
#include "minirt/edit/selection.hpp"

namespace minirt {

using theme::em;

namespace {

std::string subjects_label(const Editor& editor, ElementTree& names) {
    const std::vector<Id>& ids = editor.selected_roots();
    if (ids.empty()) return "View";
    return ids.size() == 1 ? names.label_of(editor, ids.front()) : fmt::format("{} things", ids.size());
}

}  // namespace

void KeyLanes::draw_ruler(double duration) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float lanes_top = lane_middle(0) - em(0.6F);
    const float bottom = lane_middle(1) + em(0.6F);
    if (duration > axis_.start()) {
        list.AddRectFilled({axis_.x_of(axis_.start()), lanes_top},
                           {axis_.x_of(std::min(duration, axis_.end())), bottom}, theme::field);
    }
    const double tick = axis_.tick_for(em(4));
    const double first = std::ceil(axis_.start() / tick);
    for (int count = 0; (first + count) * tick <= axis_.end(); ++count) {
        const double time = (first + count) * tick;
        const float x = axis_.x_of(time);
        list.AddRectFilled({x, top_ + em(0.2F)}, {x + 1, bottom}, theme::field_hovered);
        const std::string text = fmt::format("{:.7g} s", time);
        if (x + em(0.5F) + ImGui::CalcTextSize(text.c_str()).x < ImGui::GetItemRectMax().x)
            list.AddText({x + em(0.5F), top_ + em(0.1F)}, theme::dim_text, text.c_str());
    }
}

void KeyLanes::draw_playhead(double time) const {
    if (time < axis_.start() || time > axis_.end()) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float x = axis_.x_of(time) + 0.5F;
    const ImU32 colour = theme::axes[2];
    list.AddRectFilled({x - em(0.06F), top_}, {x + em(0.06F), lane_middle(1) + em(0.6F)}, colour);
    list.AddTriangleFilled({x - em(0.35F), top_}, {x + em(0.35F), top_}, {x, top_ + em(0.5F)}, colour);
}

void KeyLanes::draw_lane(const Workspace& workspace, std::size_t lane, const std::vector<Id>& selected) const {
    const float y = lane_middle(lane);
    const std::string label = lane == 0 ? subjects_label(workspace.editor, names_) : "All";
    request_glyphs(label);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec4 clip(low.x, y - em(1), axis_.x_of(axis_.start()) - em(0.6F), y + em(1));
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, {low.x, y - em(0.5F)}, lane == 0 ? theme::text : theme::dim_text,
                                        label.c_str(), nullptr, 0, &clip);
    const Lane& keys = lanes_.at(lane);
    auto key = std::ranges::lower_bound(keys, axis_.start(), {}, &TimedKey::time);
    while (key != keys.end() && key->time <= axis_.end()) {
        // However many keys there are, only so many diamonds fit.
        const float x = axis_.x_of(key->time);
        const double covered = std::max(axis_.time_at(x + em(0.2F)), key->time);
        const auto next = std::ranges::upper_bound(key, keys.end(), covered, {}, &TimedKey::time);
        const bool is_selected = !selected.empty() && std::any_of(key, next, [&](const TimedKey& one) {
            return std::ranges::binary_search(selected, one.id);
        });
        const ImU32 colour = lane == 0 ? theme::accent : theme::dim_text;
        draw_diamond({x + 0.5F, y}, em(is_selected ? 0.5F : 0.4F), is_selected ? theme::text : colour);
        key = next;
    }
}

}  // namespace minirt
