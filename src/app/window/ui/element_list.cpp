#include "app/window/ui/element_list.hpp"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "app/window/actions/edit_actions.hpp"
#include "app/window/actions/field_actions.hpp"
#include "app/window/ui/fonts.hpp"
#include "app/window/ui/list_icons.hpp"
#include "app/window/ui/widgets.hpp"
#include "minirt/edit/grouping.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/scene/groups.hpp"

namespace minirt {
namespace {

using theme::em;

/// ImGui scrolls in floats, which cannot count the pixels of a million rows.
constexpr std::size_t page_size = 20'000;

constexpr const char* row_payload = "element";

/// What follows a row's label: its role, its kind if the label does not say, and in a search its group.
std::string note_for(const Element& element, const std::string& label, bool shows_group) {
    const Membership* membership = membership_of(element);
    const std::string_view noun = describe(element).noun;
    std::string note(label.find(noun) == std::string::npos ? noun : "");
    if (membership != nullptr && membership->role != MemberRole::part)
        note = membership->role == MemberRole::cut ? "cuts" : "clips";
    if (membership != nullptr && shows_group && !membership->group.empty())
        note += (note.empty() ? "in " : " in ") + membership->group;
    return note;
}

/// Lets the last row be dragged, and others be dropped on it: into it if it is a group, and otherwise beside it.
void drag_and_drop(Workspace& workspace, Id id, const std::string& label) {
    Editor& editor = workspace.editor;
    if (ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoHoldToOpenOthers)) {
        ImGui::SetDragDropPayload(row_payload, &id, sizeof id);
        const bool takes_others = editor.is_selected(id) && editor.selected_roots().size() > 1;
        plain_text(takes_others ? label_of(editor.scene(), editor.selected_roots()) : label);
        ImGui::EndDragDropSource();
    }
    if (!ImGui::BeginDragDropTarget()) return;
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(row_payload)) {
        const Id dragged = *static_cast<const Id*>(payload->Data);
        const std::vector<Id> ids = ids_edited_with(editor, dragged, *describe(Group{}).find("in"));
        show_result(workspace, move_into(editor, ids, id.kind == Id::Kind::group ? id : parent_of(editor.scene(), id)));
    }
    ImGui::EndDragDropTarget();
}

std::size_t row_of(const std::vector<ElementTree::Row>& rows, std::optional<Id> id) {
    return static_cast<std::size_t>(std::ranges::find(rows, id, &ElementTree::Row::id) - rows.begin());
}

}  // namespace

void ElementList::draw(Workspace& workspace) {
    const Editor& editor = workspace.editor;
    draw_search_box(workspace);
    std::optional<std::size_t> followed_row;
    if (const std::optional<Id> id = editor.selection(); std::exchange(followed_, id) != id && id) {
        anchor_ = id;
        tree_.reveal(editor.scene(), *id);
        const std::size_t row = row_of(tree_.rows(editor), id);
        if (row < tree_.rows(editor).size()) {
            page_ = static_cast<int>(row / page_size);
            followed_row = row % page_size;
        }
    }
    draw_pages(tree_.rows(editor).size());
    const float screen = ImGui::GetIO().DisplaySize.y;
    const float most_height = std::max(screen - ImGui::GetCursorPosY() - em(4), em(5));
    const float height =
        height_ ? std::clamp(em(*height_), em(2), most_height) : std::clamp(screen - em(36), em(5), em(20));
    draw_rows(workspace, followed_row, height);
    draw_divider(height, most_height);
}

void ElementList::draw_search_box(Workspace& workspace) {
    if (workspace.wanted_box == PanelBox::search) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(search_.empty() ? -1 : -em(2));
    const bool is_entered = ImGui::InputTextWithHint(
        "##search", "Search", &search_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    request_glyphs(search_);
    if (!search_.empty()) {
        ImGui::SameLine();
        if (ImGui::Button("×", {-1, 0})) search_.clear();
    }
    tree_.search(search_);
    if (!is_entered || search_.empty()) return;
    std::vector<Id> found;
    for (const ElementTree::Row& row : tree_.rows(workspace.editor)) found.push_back(row.id);
    workspace.editor.select_several(found, found.empty() ? std::nullopt : std::optional(found.front()));
}

void ElementList::draw_pages(std::size_t row_count) {
    const int last_page = static_cast<int>((std::max<std::size_t>(row_count, 1) - 1) / page_size);
    page_ = std::min(page_, last_page);
    if (last_page == 0) return;
    ImGui::SetNextItemWidth(-1);
    const std::string range = fmt::format("from {} of {}", static_cast<std::size_t>(page_) * page_size + 1, row_count);
    ImGui::SliderInt("##page", &page_, 0, last_page, range.c_str(),
                     ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
}

void ElementList::draw_rows(Workspace& workspace, std::optional<std::size_t> followed_row, float height) {
    const float row_height = ImGui::GetTextLineHeightWithSpacing();
    ImGui::BeginChild("elements", {0, height});
    if (followed_row) {
        const float top = row_height * static_cast<float>(*followed_row);
        ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + row_height - height)));
    }
    const std::size_t first = static_cast<std::size_t>(page_) * page_size;
    const std::size_t count = std::min(tree_.rows(workspace.editor).size() - first, page_size);
    if (count == 0 && tree_.is_searching()) plain_text("Nothing matches", theme::dim_text);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), row_height);
    while (clipper.Step()) {
        // A click may change the rows, so those in view are taken first.
        const std::vector<ElementTree::Row>& all = tree_.rows(workspace.editor);
        const auto at = [&](int row) {
            return all.begin() +
                   static_cast<std::ptrdiff_t>(std::min(first + static_cast<std::size_t>(row), all.size()));
        };
        for (const ElementTree::Row& row : std::vector(at(clipper.DisplayStart), at(clipper.DisplayEnd)))
            draw_row(workspace, row);
    }
    ImGui::EndChild();
}

void ElementList::draw_row(Workspace& workspace, const ElementTree::Row& row) {
    Editor& editor = workspace.editor;
    const Id id = row.id;
    const Element element = get_element(editor.scene(), id).value();
    const std::string label = label_of(editor, id);
    ImGui::PushID(static_cast<int>(id.kind));
    const bool is_clicked = list_row(static_cast<int>(id.index), "", editor.is_selected(id));
    ImGui::PopID();
    const RowIcons icons(row.depth);
    const bool can_open = id.kind == Id::Kind::group && !tree_.is_searching();
    const Membership* membership = membership_of(element);
    if (can_open) icons.draw_arrow(tree_.is_open(id));
    if (!can_open) icons.draw_swatch(element);
    if (membership != nullptr) icons.draw_flags(*membership);
    icons.draw_text(label, note_for(element, label, tree_.is_searching()), is_hidden(editor.scene(), id));
    if (membership != nullptr) drag_and_drop(workspace, id, label);
    if (!is_clicked) return;
    const RowIcons::Part part = icons.part_under_pointer();
    if (can_open && part == RowIcons::Part::arrow) return tree_.toggle(id);
    if (membership != nullptr && part == RowIcons::Part::eye)
        return set_flag(workspace, id, "hidden", !membership->is_hidden);
    if (membership != nullptr && part == RowIcons::Part::padlock)
        return set_flag(workspace, id, "locked", !membership->is_locked);
    select_by_click(editor, id);
}

void ElementList::select_by_click(Editor& editor, Id id) {
    const ImGuiIO& io = ImGui::GetIO();
    const std::vector<ElementTree::Row>& rows = tree_.rows(editor);
    if (const std::size_t anchor = io.KeyShift ? row_of(rows, anchor_) : rows.size(); anchor < rows.size()) {
        const std::size_t clicked = row_of(rows, id);
        std::vector<Id> ids = io.KeyCtrl ? editor.selected_ids() : std::vector<Id>();
        for (std::size_t row = std::min(anchor, clicked); row <= std::max(anchor, clicked); ++row)
            ids.push_back(rows[row].id);
        editor.select_several(std::move(ids), id);
    } else {
        io.KeyCtrl ? editor.toggle_selected(id) : editor.select(id);
        anchor_ = id;
    }
    followed_ = editor.selection();
}

void ElementList::draw_divider(float height, float most_height) {
    ImGui::InvisibleButton("divider", {ImGui::GetContentRegionAvail().x, em(0.5F)});
    const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImVec2 middle(std::floor((low.x + high.x) / 2), std::floor((low.y + high.y) / 2));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({low.x, middle.y}, {high.x, middle.y + 1}, theme::field);
    list.AddRectFilled({middle.x - em(1.2F), middle.y - em(0.06F)}, {middle.x + em(1.2F), middle.y + em(0.12F)},
                       is_lit ? theme::text : theme::dim_text);
    if (is_lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1))
        height_ = std::clamp(height + ImGui::GetIO().MousePos.y - middle.y, em(2), most_height) / em(1);
}

}  // namespace minirt
