#include "app/window/files/opening.hpp"

#include <stdexcept>

#include "app/window/files/saving.hpp"
#include "app/window/platform/file_names.hpp"
#include "minirt/edit/steps.hpp"
#include "minirt/format/message.hpp"
#include "minirt/scene/start_view.hpp"

namespace minirt {
namespace {

constexpr std::string_view empty_stage = R"(A   0.3  255,255,255
C   0,3,10  0,-0.2,-0.98  60
L   -8,12,10  0.7  255,255,255
sky day  fog=120
pl  0,0,0  0,1,0  200,200,200
)";

using SharedScene = std::shared_ptr<Prepared>;

/// `then` gets a scene that has no errors. One that has leaves the picture as it is.
void load_in_background(Workspace& workspace, const std::filesystem::path& file,
                        void (*then)(Workspace&, const SharedScene&)) {
    workspace.loader.cancel();
    workspace.loader.post([&workspace, file, then, strictness = workspace.strictness](const std::stop_token& stop) {
        const auto scene = std::make_shared<Prepared>(prepare(load_scene(file, {strictness, stop})));
        return Worker::Sequel([&workspace, scene, then] {
            print_message(to_text(scene->loaded.report));
            scene->loaded.ok() ? then(workspace, scene) : show_problems(workspace, scene->loaded.report);
        });
    });
}

void switch_to(Workspace& workspace, const SharedScene& scene) {
    workspace.file.browsed = workspace.file.path;  // In case the user cancels.
    after_keeping_edits(workspace, [&workspace, scene] {
        install(workspace, std::move(*scene));
        say(workspace, workspace.file.path.empty() ? "New scene" : "Opened " + scene_name(workspace));
    });
}

/// A reloaded scene has no empty slots, so a camera's number is its place among the others.
std::size_t camera_number(const Slots<Camera>& cameras, std::uint32_t slot) {
    std::size_t number = 0;
    for (std::size_t index = 0; index < slot && index < cameras.size(); ++index) number += cameras[index] ? 1 : 0;
    return number;
}

std::optional<Camera> camera_in(const Slots<Camera>& cameras, std::size_t slot) {
    return slot < cameras.size() ? cameras[slot] : std::nullopt;
}

/// Nothing if lines have come or gone, so that the selection's number may now be another element's.
std::optional<Id> selection_in(const Scene& reloaded, const Editor& editor) {
    const std::optional<Id> id = editor.selection();
    if (!id || get_element(reloaded, *id) == editor.selected()) return id;
    const std::vector<Id> before = ids_of(editor.scene(), id->kind);
    return before == ids_of(reloaded, id->kind) ? id : std::nullopt;
}

void install_keeping_view(Workspace& workspace, Prepared prepared) {
    const std::uint32_t slot = workspace.camera.index;
    const std::size_t number = camera_number(workspace.file.cameras, slot);
    const bool same_camera =
        camera_in(workspace.file.cameras, slot) == camera_in(prepared.loaded.scene.cameras, number);
    const Camera view = workspace.view.camera;
    const std::optional<Id> selection = selection_in(prepared.loaded.scene, workspace.editor);
    install(workspace, std::move(prepared), number);
    if (same_camera) workspace.view.camera = view;
    workspace.editor.select(selection);
    say(workspace, "Reloaded " + scene_name(workspace));
}

void take_reloaded(Workspace& workspace, const SharedScene& scene) {
    OpenFile& file = workspace.file;
    file.is_only_copy = scene->fingerprint != file.fingerprint;
    // The same bytes are worth reloading for their textures and meshes, but not at the cost of the history.
    if (!file.is_only_copy && (workspace.editor.can_undo() || workspace.editor.can_redo())) {
        file.stamp = scene->loaded.stamp;
        if (workspace.problems.errors > 0) show_problems(workspace, {});
        return;
    }
    if (!workspace.editor.has_unsaved()) return install_keeping_view(workspace, std::move(*scene));
    show_problems(workspace, scene->loaded.report);
    const auto reload = [&workspace, scene](const auto&) { install_keeping_view(workspace, std::move(*scene)); };
    workspace.dialog = Dialog{.title = scene_name(workspace) + " has changed on disk",
                              .text = "You have unsaved edits here. Reloading the file would discard them.",
                              .safe = {"Keep my edits", [](const auto&) {}},
                              .risky = {{"Reload", reload}}};
}

}  // namespace

Prepared prepare(Loaded loaded) {
    auto renderer = loaded.ok() ? std::make_shared<Renderer>(loaded.scene) : nullptr;
    const std::size_t fingerprint = std::hash<std::string_view>()(loaded.document.original());
    return {std::move(loaded), fingerprint, std::move(renderer)};
}

void install(Workspace& workspace, Prepared prepared, std::size_t camera) {
    workspace.editor = Editor(std::move(prepared.loaded.scene));
    workspace.renderer = std::move(prepared.renderer);
    const Scene& scene = workspace.editor.scene();
    workspace.file = {.document = std::move(prepared.loaded.document)};
    note_disk_version(workspace, prepared.loaded.stamp, prepared.fingerprint);

    const std::size_t number = camera < camera_count(scene) ? camera : 0;
    workspace.camera = Id{Id::Kind::camera, static_cast<std::uint32_t>(number)};
    workspace.view.camera = start_camera(scene, number);
    workspace.reach = reach_of(scene, workspace.view.camera.position);
    workspace.drag.reset();
    workspace.touched.reset();
    show_problems(workspace, std::move(prepared.loaded.report));
}

void open_scene(Workspace& workspace, const std::filesystem::path& file) {
    // Made absolute, "-" is a file's name rather than standard input.
    load_in_background(workspace, file == "-" ? absolute(file) : file, switch_to);
}

void ask_to_open(Workspace& workspace) {
    const auto open_typed = [&workspace](const std::filesystem::path& typed) {
        const std::filesystem::path file = scene_file_for(typed);
        if (!is_regular_file(file)) throw std::runtime_error("There is no such file.");
        open_scene(workspace, file);
    };
    workspace.dialog = Dialog{.title = "Open a scene",
                              .safe = {"Open", open_typed},
                              .name = "",
                              .folder = workspace.file.path.parent_path(),
                              .extensions = {".rt"}};
}

void open_neighbour(Workspace& workspace, bool backwards) {
    const std::optional<std::filesystem::path> file = neighbouring_scene(workspace.file.browsed, backwards);
    if (!file) return say(workspace, "There is no other scene in this folder");
    workspace.file.browsed = *file;
    open_scene(workspace, *file);
}

void new_scene(Workspace& workspace) {
    workspace.loader.cancel();
    workspace.show_panel = true;
    switch_to(workspace, std::make_shared<Prepared>(prepare(parse_scene(empty_stage))));
}

void retry_reload(Workspace& workspace) {
    OpenFile& file = workspace.file;
    if (workspace.problems_until == never) file.watch = FileWatch(file.path, file.stamp);
}

bool follow_disk(Workspace& workspace) {
    if (workspace.dialog) return false;
    if (workspace.loader.busy()) return workspace.loader.deliver();
    if (!workspace.file.watch.poll()) return false;
    if (stamp_of(workspace.file.path)) {
        load_in_background(workspace, workspace.file.path, take_reloaded);
    } else {
        workspace.file.is_only_copy = true;
        complain(workspace, "The file " + scene_name(workspace) + " is gone from the disk: Ctrl+S writes it again");
    }
    return true;
}

}  // namespace minirt
