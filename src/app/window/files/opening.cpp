#include "app/window/files/opening.hpp"

#include <stdexcept>

#include "app/window/files/recovery_offer.hpp"
#include "app/window/files/reloading.hpp"
#include "app/window/files/saving.hpp"
#include "app/window/platform/file_names.hpp"
#include "minirt/app/empty_warning.hpp"
#include "minirt/edit/steps.hpp"
#include "minirt/format/asset_files.hpp"
#include "minirt/format/message.hpp"
#include "minirt/scene/start_view.hpp"

namespace minirt {
namespace {

constexpr std::string_view empty_stage = R"(A   0.3  255,255,255
C   0,3,10  0,-0.2,-0.98  60
L   -8,12,10  0.7  255,255,255
pl  0,0,0  0,1,0  200,200,200
)";

void switch_to(Workspace& workspace, const SharedScene& scene) {
    workspace.file.browsed = workspace.file.path;  // In case the user cancels.
    after_keeping_edits(workspace, [&workspace, scene] {
        install(workspace, std::move(*scene));
        say(workspace, workspace.file.path.empty() ? "New scene" : "Opened " + scene_name(workspace));
        offer_recovery(workspace);
    });
}

/// The warning goes first in the report, since it says the most about what the user sees.
void warn_if_empty(const Workspace& workspace, Report& report) {
    const Scene& scene = workspace.editor.scene();
    View view = resolve_view(workspace.view_options, scene.render);
    view.camera = workspace.view.camera;
    const Report empty = report_if_empty(*workspace.renderer, scene, workspace.file.document, view,
                                         scene.resolution.value_or(Resolution{}), report.name);
    print_message(to_text(empty));
    report.diagnostics.insert(report.diagnostics.begin(), empty.diagnostics.begin(), empty.diagnostics.end());
    report.warnings += empty.warnings;
}

void open_with(Workspace& workspace, const std::filesystem::path& file, Strictness strictness) {
    // Made absolute, "-" is a file's name rather than standard input.
    load_in_background(workspace, file == "-" ? absolute(file) : file, {strictness},
                       [&workspace](const SharedScene& scene) { switch_to(workspace, scene); });
}

/// While the card shows the errors of a file other than the scene's own, mending that file opens it.
bool open_if_mended(Workspace& workspace) {
    FailedFile& failed = workspace.failed;
    if (!shows_errors(workspace) || failed.path == workspace.file.path || !failed.watch.poll()) return false;
    open_scene(workspace, failed.path);
    return true;
}

}  // namespace

Prepared empty_scene(Strictness strictness) { return prepare(parse_scene(empty_stage), strictness); }

void install(Workspace& workspace, Prepared prepared, std::size_t camera) {
    workspace.history = History();
    workspace.file = {.strictness = prepared.strictness};
    workspace.timeline = {.fps = workspace.timeline.fps};
    show_version(workspace, take_version(prepared), std::move(prepared.renderer), 0);
    note_disk_version(workspace, prepared.path, prepared.loaded.stamp, prepared.fingerprint);

    const Scene& scene = workspace.editor.scene();
    // A scene's own mode takes over from one that was chosen by key. The studio's is no one's choice.
    if (scene.render && !is_model_file(prepared.path)) workspace.view_options.mode = workspace.given_mode;
    const std::size_t number = camera < camera_count(scene) ? camera : 0;
    workspace.camera = Id{Id::Kind::camera, static_cast<std::uint32_t>(number)};
    workspace.view.camera = start_camera(scene, number);
    workspace.reach = reach_of(scene, workspace.view.camera.position);
    workspace.inspector = {};
    warn_if_empty(workspace, prepared.loaded.report);
    show_problems(workspace, std::move(prepared.loaded.report));
}

void open_scene(Workspace& workspace, const std::filesystem::path& file) {
    open_with(workspace, file, workspace.strictness);
}

bool can_open_anyway(const Workspace& workspace) {
    return shows_errors(workspace) && workspace.problems.lenient_may_help && stamp_of(workspace.failed.path);
}

void open_anyway(Workspace& workspace) {
    close_problems(workspace);
    if (workspace.failed.path == workspace.file.path) return reload(workspace, Strictness::lenient);
    open_with(workspace, workspace.failed.path, Strictness::lenient);
}

void ask_to_open(Workspace& workspace) {
    const auto open_typed = [&workspace](const std::filesystem::path& typed) {
        const std::filesystem::path file = scene_file_for(typed);
        if (!is_regular_file(file)) throw std::runtime_error("There is no such file.");
        open_scene(workspace, file);
    };
    std::vector<std::string> extensions = extensions_of(FileKind::model);
    extensions.emplace_back(".rt");
    workspace.dialog = Dialog{.title = "Open a scene or a model",
                              .safe = {"Open", open_typed},
                              .name = "",
                              .folder = workspace.file.path.parent_path(),
                              .extensions = std::move(extensions)};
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
    switch_to(workspace, std::make_shared<Prepared>(empty_scene(workspace.strictness)));
}

bool follow_disk(Workspace& workspace) {
    if (workspace.dialog) return false;
    if (workspace.loader.busy()) return workspace.loader.deliver();
    return reload_if_changed(workspace) || open_if_mended(workspace);
}

}  // namespace minirt
