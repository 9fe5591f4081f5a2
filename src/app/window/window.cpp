// Each part of the window includes only those after it: this file and the event loop, ui/, input/, files/, actions/,
// renderer_updates, the workspace, picture/, platform/.

#include "minirt/app/window.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "app/window/event_loop.hpp"
#include "app/window/files/first_scene.hpp"
#include "app/window/files/recovery.hpp"
#include "app/window/platform/termination.hpp"
#include "app/window/ui/overlays.hpp"

namespace minirt {
namespace {

/// Whatever ends the loop, unsaved edits are kept unless the user chose to discard them.
int run_keeping_edits(EventLoop& loop, Workspace& workspace) {
    const TerminationGuard guard([&workspace] { write_final_recovery(workspace); });
    try {
        loop.run();
    } catch (...) {
        write_final_recovery(workspace);
        throw;
    }
    return write_final_recovery(workspace) && workspace.phase != Phase::failed ? EXIT_SUCCESS : EXIT_FAILURE;
}

/// A scene's own errors are reported in preference to the lack of a display. False if it has any.
bool start_video_for(Workspace& workspace) {
    if (workspace.phase == Phase::failed) return false;
    try {
        start_video();
    } catch (const std::runtime_error&) {
        workspace.loader.finish();
        if (workspace.phase != Phase::failed) throw;
    }
    return workspace.phase != Phase::failed;
}

}  // namespace

int run_window(const SceneSource& source, const WindowOptions& options) {
    Workspace workspace;
    workspace.strictness = options.strictness;
    workspace.view_options = options.view;
    workspace.given_mode = options.view.mode;
    std::optional<Screen> screen;
    load_first_scene(workspace, source, options, [&] {
        const std::optional<Resolution>& own_size = workspace.editor.scene().resolution;
        if (screen && own_size && !options.size) screen->resize(*own_size);
        if (screen) show_hint(workspace);
    });
    if (!start_video_for(workspace)) return EXIT_FAILURE;

    screen.emplace(options.size ? options.size : workspace.editor.scene().resolution);
    EventLoop loop(workspace, *screen);
    const int status = run_keeping_edits(loop, workspace);
    SDL_HideWindow(screen->window());
    if (options.stats && (std::puts(loop.stats().json().c_str()) < 0 || std::fflush(stdout) != 0)) {
        throw std::system_error(errno, std::generic_category(), "cannot write the statistics");
    }
    // Building a renderer cannot be interrupted, and the destructors would wait for it.
    if (!loop.stop_workers()) std::_Exit(status);
    return status;
}

}  // namespace minirt
