#include "app/window/ui/element_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/window/ui/widgets.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/scene/description.hpp"

namespace minirt {
namespace {

using theme::em;

constexpr int page_size = 2000;

void draw_swatch(const Element& element) {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 middle(low.x + em(0.9F), (low.y + ImGui::GetItemRectMax().y) / 2);
    const Field* field = describe(element).find("colour");
    if (field == nullptr) return ImGui::GetWindowDrawList()->AddCircle(middle, em(0.27F), theme::dim_text);
    const Colour colour = std::get<Colour>(field->get(element)) / 255.0F;
    ImGui::GetWindowDrawList()->AddCircleFilled(middle, em(0.33F), ImColor(colour.r, colour.g, colour.b));
}

void draw_element_row(Editor& editor, int row, Id id) {
    const std::optional<Element> element = get_element(editor.scene(), id);
    if (!element) return;
    const std::string label = label_of(editor.scene(), id);
    if (list_row(row, label, id == editor.selection(), em(1.2F))) editor.select(id);
    draw_swatch(*element);
    const std::string_view noun = describe(*element).noun;
    const float after_label = em(2.2F) + ImGui::CalcTextSize(label.c_str()).x;
    if (!label.starts_with(noun)) text_on_item(noun, after_label, theme::dim_text);
}

}  // namespace

std::vector<Id> ElementList::rows_of(const Scene& scene) const {
    std::vector<Id> rows;
    const auto add = [&](Id::Kind kind, int page) {
        const auto first = static_cast<std::uint32_t>(page * page_size);
        for (std::uint32_t index = first; index < std::min(first + page_size, slot_count(scene, kind)); ++index) {
            if (has_element(scene, {kind, index})) rows.push_back({kind, index});
        }
    };
    using enum Id::Kind;
    for (const Id::Kind kind : {camera, resolution, render, ambient, sky, light, object, material}) add(kind, page_);
    return rows;
}

void ElementList::draw(Workspace& workspace, float height) {
    Editor& editor = workspace.editor;
    const std::optional<Id> selection = editor.selection();
    const bool follow = std::exchange(followed_, selection) != selection && selection;
    if (follow) page_ = static_cast<int>(selection->index) / page_size;
    const Scene& scene = editor.scene();
    const std::size_t most =
        std::max({scene.objects.size(), scene.cameras.size(), scene.named_materials.size(), std::size_t{1}});
    const int last_page = static_cast<int>(most - 1) / page_size;
    if (last_page > 0) {
        ImGui::SetNextItemWidth(-1);
        const std::string range = fmt::format("from {} of {}", page_ * page_size + 1, most);
        ImGui::SliderInt("##page", &page_, 0, last_page, range.c_str(),
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    }
    page_ = std::min(page_, last_page);

    const std::vector<Id> rows = rows_of(scene);
    const float row_height = ImGui::GetTextLineHeightWithSpacing();
    ImGui::BeginChild("elements", {0, height});
    if (follow) {
        const float top = row_height * static_cast<float>(std::ranges::find(rows, *selection) - rows.begin());
        ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + row_height - height)));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()), row_height);
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            draw_element_row(editor, row, rows[static_cast<std::size_t>(row)]);
        }
    }
    ImGui::EndChild();
}

}  // namespace minirt
