#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "minirt/edit/playhead.hpp"
#include "minirt/scene/element.hpp"
#include "minirt/scene/group_bounds.hpp"

namespace minirt {

/// What is to stand in one slot. Nothing empties it.
struct ElementChange {
    Id id;
    std::optional<Element> element;
};

using Changes = std::vector<ElementChange>;

/// A scene with its selection and the history of its edits. The history holds only the elements that changed.
///
/// The scene is shown and edited as it is at one time, so callers need not know of keys: a change to a field that has
/// keys becomes a key at that time. The history and the unsaved elements are about lines, which time does not change.
class Editor {
  public:
    Editor() = default;
    explicit Editor(Scene scene);

    const Scene& scene() const { return scene_; }
    const GroupBounds& group_bounds() const { return group_bounds_; }

    /// For reading a texture or mesh into the scene, or respelling their names. Elements change through `change`.
    Scene& assets() { return scene_; }

    /// In seconds. Going to another time is not an edit.
    double time() const { return playhead_.time(); }
    void set_time(double time);
    double duration() const { return playhead_.duration(); }
    const Animation& animation() const { return playhead_.animation(); }

    /// The element as its own line has it.
    std::optional<Element> line_of(Id id) const { return playhead_.line_of(scene_, id); }

    /// The line as it was before the latest edits to it, if those were made at the present time. Else nothing.
    std::optional<Element> line_before_edits_now(Id id) const;

    /// Calls `use` with the scene as its lines have it, for saving. It may change only the assets.
    void with_lines(const std::function<void(Scene&)>& use);

    /// The active one of the selected elements, which is the last that was chosen. No empty slot is ever selected.
    const std::optional<Id>& selection() const { return active_; }
    std::optional<Element> selected() const;

    /// All that are selected, in order.
    const std::vector<Id>& selected_ids() const;

    /// The same, or null for none. The pointer changes whenever the selection does.
    const std::shared_ptr<const std::vector<Id>>& shared_selection() const { return selected_; }

    /// Without those that are inside a selected group. An edit applies to these, so that it reaches nothing twice.
    const std::vector<Id>& selected_roots() const;
    bool is_selected(Id id) const;

    void select(std::optional<Id> id);

    /// The last of `ids` becomes the active one, unless `active` is among them.
    void select_several(std::vector<Id> ids, std::optional<Id> active = {});
    void toggle_selected(Id id);

    /// Replaces, adds or removes an element, or says why it may not. Changes up to `end_step` are undone together.
    std::optional<std::string> change(Id id, const std::optional<Element>& element);

    /// Makes all of the changes, in order, or none. Each must leave a sound scene.
    std::optional<std::string> change(const Changes& changes);

    /// For changes that are sound together but not one by one, such as a new name for a group and all its users.
    void change_unchecked(const Changes& changes);

    /// The same for changes to the lines themselves, of which none becomes a key.
    void set_lines(const Changes& changes);
    void end_step();

    /// Each selects the elements that it brings back or changes, and returns false if there was nothing to do.
    bool undo() { return travel(past_, future_); }
    bool redo() { return travel(future_, past_); }
    bool can_undo() const { return !past_.empty() || !open_.empty(); }
    bool can_redo() const { return !future_.empty() && open_.empty(); }
    void drop_redo();

    /// How many steps have been made, whether or not they were undone later.
    std::size_t step_count() const { return ended_steps_ + (open_.empty() ? 0 : 1); }

    /// Grows with every change to the scene, undo and redo included.
    std::size_t revision() const { return revision_; }

    /// Changes when an element comes or goes, or gets another name, model or membership. No two editors share one.
    std::size_t structure_revision() const { return structure_revision_; }

    /// The elements that differ from what was loaded or last saved.
    std::vector<Id> unsaved() const;
    bool has_unsaved() const { return !saved_.empty(); }
    void mark_saved() { saved_.clear(); }

    /// The elements that have changed since the last call, for the renderer. It knows nothing of cameras, the
    /// resolution or the render settings, so those are left out.
    std::vector<Id> take_changed();
    bool has_changed() const { return !changed_.empty(); }

  private:
    /// Earlier values of some elements.
    using Snapshot = std::map<Id, std::optional<Element>>;

    struct Step {
        Snapshot lines;
        double time = 0;  ///< The scene's, when the step was made.
    };

    static std::size_t new_structure_revision();

    /// What to store for one change: that alone, or a keyed element's line and keys.
    Changes lines_for(const ElementChange& change) const;
    std::optional<std::string> store_checked(const ElementChange& change, Changes& way_back);
    void note_changed(Id id);

    /// Call after storing.
    void settle();

    /// Returns what the slot held.
    std::optional<Element> store(Id id, const std::optional<Element>& element, Snapshot& step);
    bool travel(std::vector<Step>& from, std::vector<Step>& to);

    Scene scene_;
    Playhead playhead_;
    GroupBounds group_bounds_;
    std::optional<Id> active_;
    std::shared_ptr<const std::vector<Id>> selected_;
    mutable std::optional<std::vector<Id>> roots_;  ///< Worked out when first needed.
    bool has_removed_selected_ = false;
    Snapshot open_;
    Snapshot saved_;
    std::vector<Step> past_;
    std::vector<Step> future_;
    std::set<Id> changed_;
    std::size_t ended_steps_ = 0;
    std::size_t revision_ = 0;
    std::size_t structure_revision_ = new_structure_revision();
};

}  // namespace minirt
