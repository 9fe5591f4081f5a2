#include "app/window/files/dropping.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/window/actions/add_actions.hpp"
#include "app/window/actions/asset_loading.hpp"
#include "app/window/actions/field_actions.hpp"
#include "app/window/files/opening.hpp"
#include "app/window/platform/file_names.hpp"
#include "minirt/edit/selection.hpp"

namespace minirt {
namespace {

namespace fs = std::filesystem;

/// The panel stands for the middle of the view, and for the selection.
bool is_on_panel(const Workspace& workspace, const dvec2& pixel) { return pixel.x >= workspace.size.x; }

/// Several stand in a row, from left to right.
void add_models(Workspace& workspace, std::span<const fs::path> files, const dvec2& pixel) {
    Site site = is_on_panel(workspace, pixel) ? site_in_view(workspace) : site_at(workspace, pixel);
    const dvec3 right = axes_of(site.camera).right;
    const dvec3 stride =
        (right - site.normal * dot(right, site.normal)) * distance(site.point, site.camera.position) / 3.0;
    site.point -= stride * static_cast<double>(files.size() - 1) / 2.0;
    for (const fs::path& file : files) {
        load_asset(workspace, Field::Type::model, file, [&workspace, site](std::uint32_t model) {
            add_model(workspace, describe(Mesh{.has_file_materials = true}), model, site);
        });
        site.point += stride;
    }
}

void apply_texture(Workspace& workspace, std::optional<Id> object, bool with_selection, std::uint32_t texture) {
    const Scene& scene = workspace.editor.scene();
    const Id id = object.value_or(Id{Id::Kind::sky});
    if (object && !has_element(scene, id)) return complain(workspace, "The object that was to be textured is gone");
    if (object && is_locked(scene, id)) return complain(workspace, label_of(scene, id) + " is locked");
    Element element = get_element(scene, id).value_or(Sky{});
    const Field& field = *describe(element).find("texture");
    field.set(element, texture);
    if (!(object && with_selection ? set_field(workspace, id, field, texture) : edit(workspace, id, element))) return;
    const std::string name = fs::path(scene.textures[texture].file).filename();
    say(workspace, object ? fmt::format("Textured {} with {}", label_of(scene, id), name) : "The sky is now " + name);
}

std::optional<Id> object_at(const Workspace& workspace, const dvec2& pixel) {
    const std::optional<Id> selection = workspace.editor.selection();
    if (is_on_panel(workspace, pixel))
        return selection && selection->kind == Id::Kind::object ? selection : std::nullopt;
    const std::optional<Pick> pick = pick_at(workspace, pixel);
    return pick ? std::optional(pick->id) : std::nullopt;
}

}  // namespace

void drop_files(Workspace& workspace, std::span<const fs::path> files, const dvec2& pixel) {
    const auto of_kind = [&](FileKind kind) {
        std::vector<fs::path> found;
        std::ranges::copy_if(files, back_inserter(found), [&](const fs::path& file) { return is_of_kind(file, kind); });
        return found;
    };
    const std::vector<fs::path> scenes = of_kind(FileKind::scene);
    const std::vector<fs::path> models = of_kind(FileKind::model);
    const std::vector<fs::path> images = of_kind(FileKind::image);
    if (!scenes.empty()) return open_scene(workspace, scenes.front());
    if (!models.empty()) return add_models(workspace, models, pixel);
    if (images.empty()) return open_scene(workspace, files.front());  // A scene may have any name.
    load_asset(workspace, Field::Type::texture, images.front(),
               [&workspace, object = object_at(workspace, pixel), with_selection = is_on_panel(workspace, pixel)](
                   std::uint32_t texture) { apply_texture(workspace, object, with_selection, texture); });
}

}  // namespace minirt
