#pragma once

#include "minirt/edit/editor.hpp"
#include "minirt/edit/labels.hpp"

namespace minirt {

/// The rows of the editor's list: every element but the keys, with the members of each open group below it. They are
/// made again only when the scene's structure changes, not when something moves.
class ElementTree {
  public:
    struct Row {
        Id id;
        int depth = 0;
        bool operator==(const Row&) const = default;
    };

    const std::vector<Row>& rows(const Editor& editor);
    std::string label_of(const Editor& editor, Id id);

    bool is_open(Id group) const { return open_groups_.contains(group); }
    void toggle(Id group);

    /// Opens the groups that hold this element.
    void reveal(const Scene& scene, Id id);

    /// Unless `text` is empty, the rows are those whose label or kind holds it, in any case, from every group.
    void search(std::string text);
    bool is_searching() const { return !sought_.empty(); }

  private:
    void follow(const Editor& editor);
    void add_row(const Scene& scene, Id id, int depth);

    std::size_t revision_ = 0;
    bool is_stale_ = true;
    std::vector<Row> rows_;
    Labels labels_;
    std::set<Id> open_groups_;
    std::string sought_;  ///< In lower case.
};

}  // namespace minirt
