#pragma once

#include <vector>

#include "app/window/workspace.hpp"
#include "minirt/edit/element_tree.hpp"

namespace minirt {

/// The scene's elements as a tree, with a search box above and a divider below. A large scene's rows come a page at a
/// time, and only those in view are looked at, so a frame costs the same with a million as with ten.
class ElementList {
  public:
    void draw(Workspace& workspace);

    std::string label_of(const Editor& editor, Id id) { return tree_.label_of(editor, id); }

  private:
    void draw_search_box(Workspace& workspace);
    void draw_pages(std::size_t row_count);
    void draw_rows(Workspace& workspace, std::optional<std::size_t> followed_row, float height);
    void draw_row(Workspace& workspace, const ElementTree::Row& row);
    void draw_divider(float height, float most_height);

    /// With Ctrl it adds the row or takes it out, and with Shift it selects all from the last row that was clicked.
    void select_by_click(Editor& editor, Id id);

    ElementTree tree_;
    std::string search_;
    int page_ = 0;
    std::optional<float> height_;  ///< In heights of the text, once the user has dragged the divider.
    std::optional<Id> followed_;   ///< The selection that the list was last scrolled to.
    std::optional<Id> anchor_;     ///< Where a range that is chosen with Shift begins.
};

}  // namespace minirt
