#include "app/window/actions/add_actions.hpp"

#include "minirt/edit/placement.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/format/asset_files.hpp"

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

void ask_for_asset(Workspace& workspace, Field::Type type, const std::function<void(std::uint32_t)>& use) {
    const bool is_model = type == Field::Type::model;
    const std::filesystem::path folder = workspace.file.document.folder();
    const auto read = [&workspace, is_model, folder, use](const std::filesystem::path& file) {
        const std::string name = proximate(absolute(file), absolute(folder / "."));
        use((is_model ? load_model : load_texture)(workspace.editor.assets(), folder, name));
    };
    const std::vector<std::string> images{".png", ".jpg", ".jpeg", ".bmp", ".ppm", ".xpm"};
    workspace.dialog = Dialog{.title = is_model ? "Choose a mesh" : "Choose an image",
                              .safe = {"Use", read},
                              .name = "",
                              .folder = folder,
                              .extensions = is_model ? std::vector<std::string>{".obj"} : images};
}

}  // namespace minirt
