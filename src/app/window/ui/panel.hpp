#pragma once

#include "app/window/ui/element_list.hpp"
#include "app/window/ui/field_table.hpp"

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
    void draw_selection(Workspace& workspace);

    ElementList list_;
    FieldTable fields_;
};

}  // namespace minirt
