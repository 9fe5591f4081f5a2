#include "app/window/actions/add_actions.hpp"

#include "app/window/actions/asset_loading.hpp"
#include "minirt/edit/grouping.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/scene/groups.hpp"

namespace minirt {

Site site_at(const Workspace& workspace, const dvec2& pixel, double farthest) {
    const Projection projection = projection_of(workspace);
    const std::optional<Pick> pick = pick_at(workspace, pixel);
    if (pick && distance(pick->point, projection.eye()) < farthest)
        return {workspace.view.camera, pick->point, pick->normal};
    return {workspace.view.camera, projection.eye() + projection.ray(pixel) * workspace.reach};
}

Site site_in_view(const Workspace& workspace) {
    return site_at(workspace, projection_of(workspace).middle(), 3 * workspace.reach);
}

void add_and_select(Workspace& workspace, const Element& element) {
    Editor& editor = workspace.editor;
    const Scene& scene = editor.scene();
    const Id id = next_id(scene, kind_of(element));
    if (!edit(workspace, id, element)) return;
    // While a member is selected the user is at work inside its group. What cannot go there stays outside.
    const std::optional<Id> entered = editor.selection() ? parent_of(scene, *editor.selection()) : std::nullopt;
    if (entered && !is_hidden(scene, *entered) && !is_locked(scene, *entered)) move_into(editor, {id}, entered);
    editor.select(id);
    editor.end_step();
    const std::string group = membership_of(scene, id).group;
    say(workspace, "Added " + label_of(scene, id) + (group.empty() ? "" : " to " + group));
}

void add_model(Workspace& workspace, const Description& description, std::uint32_t model, const Site& site) {
    Element blank = description.blank;
    description.find("file")->set(blank, model);
    add_and_select(workspace, placed(blank, site, workspace.editor.scene()));
}

void add_in_view(Workspace& workspace, const Description& description) {
    const Site site = site_in_view(workspace);
    if (description.find("file") == nullptr)
        return add_and_select(workspace, placed(description.blank, site, workspace.editor.scene()));
    ask_for_asset(workspace, Field::Type::model, [&workspace, &description, site](std::uint32_t model) {
        add_model(workspace, description, model, site);
    });
}

}  // namespace minirt
