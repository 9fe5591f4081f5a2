#include "app/window/actions/add_actions.hpp"

#include "app/window/actions/asset_dialog.hpp"
#include "minirt/edit/placement.hpp"
#include "minirt/edit/selection.hpp"

namespace minirt {
namespace {

Site site_in_view(const Workspace& workspace) {
    const Projection projection = projection_of(workspace);
    const std::optional<Pick> pick = pick_at(workspace, projection.middle());
    if (pick && distance(pick->point, projection.eye()) < 3 * workspace.reach) {
        return {workspace.view.camera, pick->point, pick->normal};
    }
    return {workspace.view.camera, projection.eye() + projection.axes().forward * workspace.reach};
}

}  // namespace

void add_and_select(Workspace& workspace, const Element& element) {
    const Id id = next_id(workspace.editor.scene(), kind_of(element));
    if (!edit(workspace, id, element)) return;
    workspace.editor.select(id);
    workspace.editor.end_step();
    say(workspace, "Added " + label_of(element, id));
}

void add_in_view(Workspace& workspace, const Description& description) {
    const auto add = [&workspace](const Element& blank) {
        add_and_select(workspace, placed(blank, site_in_view(workspace), workspace.editor.scene()));
    };
    const Field* file = description.find("file");
    if (file == nullptr) return add(description.blank);
    ask_for_asset(workspace, file->type, [add, file, &description](std::uint32_t model) {
        Element mesh = description.blank;
        file->set(mesh, model);
        add(mesh);
    });
}

}  // namespace minirt
