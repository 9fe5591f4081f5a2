#include "app/window/files/first_scene.hpp"

#include "app/window/actions/compare_actions.hpp"
#include "app/window/actions/time_actions.hpp"
#include "app/window/files/opening.hpp"
#include "app/window/files/recovery_offer.hpp"

namespace minirt {
namespace {

/// A scene that loads within this time opens its window at its own size, or none at all if it has errors.
constexpr Seconds start_up_patience{0.2};

void show_first_scene(Workspace& workspace, Prepared& prepared, const std::filesystem::path& file,
                      const WindowOptions& options) {
    workspace.phase = Phase::running;
    workspace.timeline.fps = options.fps;
    if (prepared.loaded.ok()) {
        install(workspace, std::move(prepared), options.camera);
        if (options.time) go_to_time(workspace, *options.time);
        if (!options.compared.empty()) compare_with(workspace, options.compared);
        return offer_recovery(workspace);
    }
    if (!options.shows_errors) {
        workspace.phase = Phase::failed;
        return;
    }
    install(workspace, empty_scene(options.strictness));
    show_failure(workspace, file, prepared.loaded);
}

}  // namespace

void load_first_scene(Workspace& workspace, const SceneSource& source, const WindowOptions& options,
                      const std::function<void()>& arrived) {
    workspace.phase = Phase::starting;
    workspace.loader.post([&workspace, source, options, arrived,
                           progress = begin_loading(workspace, source.file)](const std::stop_token& stop) {
        Loaded loaded = source.read({.strictness = options.strictness, .stop = stop, .progress = progress});
        const auto scene = std::make_shared<Prepared>(prepare(std::move(loaded), options.strictness, source.file));
        return Worker::Sequel([&workspace, scene, file = source.file, options, arrived] {
            show_first_scene(workspace, *scene, file, options);
            arrived();
        });
    });
    if (workspace.loader.finish_by(now() + start_up_patience)) return;
    workspace.loading.shown_from = now();
    workspace.renderer = std::make_shared<Renderer>(workspace.editor.scene());
}

}  // namespace minirt
