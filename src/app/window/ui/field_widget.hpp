#pragma once

#include "app/window/workspace.hpp"
#include "minirt/scene/description.hpp"

namespace minirt {

/// Shows one field's value in the way that suits its type.
class FieldWidget {
  public:
    /// Returns the new value, not yet rounded, if the user has changed it.
    std::optional<Value> draw(Workspace& workspace, Id id, const Field& field, const Value& value);

  private:
    std::optional<Value> draw_triple(Workspace& workspace, Id id, const Field& field, dvec3 triple);

    /// A direction as it is being typed or dragged, before it is made a unit vector.
    std::optional<dvec3> draft_;
    unsigned draft_owner_ = 0;
};

/// Edits one field of an element.
void set_field(Workspace& workspace, Id id, const Field& field, const Value& value);

}  // namespace minirt
