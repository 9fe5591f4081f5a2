#pragma once

#include "app/window/ui/field_widget.hpp"

namespace minirt {

/// The panel's rows of fields, each with its name and its widget.
class FieldTable {
  public:
    /// The fields that all the selection's roots have. `lead` is the one whose values are shown.
    void draw_selection(Workspace& workspace, Id lead);

    /// The `render` line's fields, with the values that are in force.
    void draw_render_settings(Workspace& workspace);

    /// Call once a frame, whether or not anything was drawn.
    void end_frame(Workspace& workspace) { widget_.end_frame(workspace); }

  private:
    const std::vector<SharedField>& fields_of_selection(const Editor& editor, Id lead);

    /// The row offers to clear the field where a line sets it.
    void draw_field(Workspace& workspace, Id id, const Element& element, const SharedField& shared, const Value& shown);

    /// All that the shared fields depend on.
    struct State {
        std::shared_ptr<const std::vector<Id>> selection;
        Id lead;
        std::size_t revision = 0;
        std::size_t structure_revision = 0;
        double time = 0;
        bool operator==(const State&) const = default;
    };

    FieldWidget widget_;
    std::vector<SharedField> fields_;
    State state_;
};

}  // namespace minirt
