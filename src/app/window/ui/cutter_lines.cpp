#include "app/window/ui/cutter_lines.hpp"

#include "app/window/input/handles.hpp"
#include "app/window/picture/outline.hpp"
#include "minirt/edit/wire_frame.hpp"

namespace minirt {

std::vector<ScreenLine> cutter_lines(const Workspace& workspace, const Projection& projection) {
    const SelectionSummary& summary = summary_of(workspace);
    const double plane_size = summary.pivot ? distance(*summary.pivot, projection.eye()) / 3 : workspace.reach / 3;
    std::vector<Segment> wires;
    for (const Id id : summary.cutters) add_wire_frame(wires, workspace.editor.scene(), id, plane_size);
    const int width = static_cast<int>(std::lround(workspace.text_scale));
    std::vector<ScreenLine> lines;
    for (const Segment& wire : wires) {
        if (const auto seen = projection.visible_part(wire[0], wire[1]))
            lines.push_back({(*seen)[0], (*seen)[1], outline_colour, width});
    }
    return lines;
}

}  // namespace minirt
