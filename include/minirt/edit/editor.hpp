#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "minirt/scene/element.hpp"

namespace minirt {

/// A scene with its selection and the history of its edits. The history holds only the elements that changed.
class Editor {
  public:
    Editor() = default;
    explicit Editor(Scene scene) : scene_(std::move(scene)) {}

    const Scene& scene() const { return scene_; }

    /// For reading a texture or mesh into the scene, or respelling their names. Elements change through `change`.
    Scene& assets() { return scene_; }

    /// Never names an empty slot.
    const std::optional<Id>& selection() const { return selection_; }
    std::optional<Element> selected() const;
    void select(std::optional<Id> id);

    /// Replaces, adds or removes an element, or says why it may not. Changes up to `end_step` are undone together.
    std::optional<std::string> change(Id id, const std::optional<Element>& element);
    void end_step();

    /// Each selects the element that it brings back or changes, and returns false if there was nothing to do.
    bool undo() { return travel(past_, future_); }
    bool redo() { return travel(future_, past_); }
    bool can_undo() const { return !past_.empty() || !open_.empty(); }
    bool can_redo() const { return !future_.empty() && open_.empty(); }
    void drop_redo();

    /// How many steps have been made, whether or not they were undone later.
    std::size_t step_count() const { return ended_steps_ + (open_.empty() ? 0 : 1); }

    /// Grows with every change to the scene, undo and redo included.
    std::size_t revision() const { return revision_; }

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

    void store(Id id, const std::optional<Element>& element, Snapshot& step);
    bool travel(std::vector<Snapshot>& from, std::vector<Snapshot>& to);

    Scene scene_;
    std::optional<Id> selection_;
    Snapshot open_;
    Snapshot saved_;
    std::vector<Snapshot> past_;
    std::vector<Snapshot> future_;
    std::set<Id> changed_;
    std::size_t ended_steps_ = 0;
    std::size_t revision_ = 0;
};

}  // namespace minirt
