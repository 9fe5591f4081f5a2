#pragma once

#include "app/window/ui/element_list.hpp"
#include "app/window/ui/field_widget.hpp"

namespace minirt {

/// The editor's side panel: the file, the list of elements, and the selection's fields.
class Panel {
  public:
    /// In pixels. Zero while it is hidden.
    static int width(const Workspace& workspace);

    void draw(Workspace& workspace);

  private:
    void draw_view_part(Workspace& workspace);
    void draw_render_settings(Workspace& workspace);
    void draw_selection(Workspace& workspace, Id id, const Element& element);

    /// The row offers to clear the field where `element` sets it.
    void draw_field(Workspace& workspace, Id id, const Element& element, const Field& field, const Value& shown);

    ElementList list_;
    FieldWidget widget_;
};

}  // namespace minirt
