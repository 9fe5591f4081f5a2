#pragma once

#include "app/window/ui/number_box.hpp"
#include "app/window/workspace.hpp"
#include "minirt/scene/description.hpp"

namespace minirt {

/// Shows one field's value in the way that suits its type, and edits the scene when the user changes it.
class FieldWidget {
  public:
    void draw(Workspace& workspace, Id id, const Field& field, const Value& value);

    /// Call once a frame, whether or not a field was drawn.
    void end_frame(Workspace& workspace) { numbers_.end_frame(workspace); }

  private:
    // Each returns the new value, not yet rounded, if the user has changed it.
    std::optional<Value> draw_value(Workspace& workspace, Id id, const Field& field, const Value& value);
    std::optional<Value> draw_triple(Workspace& workspace, Id id, const Field& field, dvec3 triple);

    NumberBox numbers_;

    /// A direction as it is being typed or dragged, before it is made a unit vector.
    std::optional<dvec3> draft_;
    unsigned draft_owner_ = 0;
};

}  // namespace minirt
