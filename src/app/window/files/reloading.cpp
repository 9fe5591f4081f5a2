#include "app/window/files/reloading.hpp"

#include "app/window/actions/history_actions.hpp"
#include "app/window/files/loading.hpp"
#include "app/window/files/saving.hpp"
#include "minirt/format/asset_files.hpp"

namespace minirt {
namespace {

void show_reloaded(Workspace& workspace, Prepared& prepared) {
    push_version(workspace, take_version(prepared), std::move(prepared.renderer));
    note_disk_version(workspace, workspace.file.path, prepared.loaded.stamp, prepared.fingerprint);
    workspace.file.strictness = prepared.strictness;
    show_problems(workspace, std::move(prepared.loaded.report));
    say(workspace, "Reloaded " + scene_name(workspace));
}

void take_reloaded(Workspace& workspace, const SharedScene& scene) {
    OpenFile& file = workspace.file;
    file.is_only_copy = scene->fingerprint != file.fingerprint;
    // The same bytes are worth reloading only for their textures and meshes, and not at the cost of edits.
    if (!file.is_only_copy && (has_unsaved_edits(workspace) || !scene->has_new_assets)) {
        file.stamp = scene->loaded.stamp;
        if (workspace.problems.errors > 0) show_problems(workspace, {});
        return;
    }
    if (!has_unsaved_edits(workspace)) return show_reloaded(workspace, *scene);
    show_problems(workspace, scene->loaded.report);
    workspace.dialog =
        Dialog{.title = scene_name(workspace) + " has changed on disk",
               .text = "You have unsaved edits here. Reloading replaces them, and Ctrl+Z brings them back.",
               .safe = {"Keep my edits", [](const auto&) {}},
               .risky = {{"Reload", [&workspace, scene](const auto&) { show_reloaded(workspace, *scene); }}}};
}

}  // namespace

void reload(Workspace& workspace, Strictness strictness) {
    load_in_background(workspace, workspace.file.path, {strictness},
                       [&workspace](const SharedScene& scene) { take_reloaded(workspace, scene); });
}

void retry_reload(Workspace& workspace) {
    OpenFile& file = workspace.file;
    if (shows_errors(workspace)) file.watch = FileWatch(file.path, file.stamp);
}

bool reload_if_changed(Workspace& workspace) {
    if (!workspace.file.watch.poll()) return false;
    if (stamp_of(workspace.file.path)) {
        reload(workspace, workspace.file.strictness);
    } else if (is_model_file(workspace.file.path)) {
        complain(workspace, "The file " + scene_name(workspace) + " is gone from the disk");
    } else {
        workspace.file.is_only_copy = true;
        complain(workspace, "The file " + scene_name(workspace) + " is gone from the disk: Ctrl+S writes it again");
    }
    return true;
}

}  // namespace minirt
