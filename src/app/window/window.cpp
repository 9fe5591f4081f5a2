// Each part of the window includes only those after it: this file and the event loop, ui/, input/, files/, actions/,
// renderer_updates, the workspace, picture/, platform/.

#include "minirt/app/window.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "app/window/event_loop.hpp"
#include "app/window/files/opening.hpp"
#include "app/window/files/recovery.hpp"
#include "app/window/files/recovery_offer.hpp"
#include "app/window/platform/termination.hpp"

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
    return write_final_recovery(workspace) ? 0 : 1;
}

void show_first_scene(Workspace& workspace, Loaded loaded, const WindowOptions& options) {
    if (!loaded.ok()) {
        install(workspace, empty_scene(options.strictness));
        return show_failure(workspace, loaded.report.name, loaded);
    }
    install(workspace, prepare(std::move(loaded), options.strictness), options.camera);
    offer_recovery(workspace);
}

}  // namespace

int run_window(Loaded loaded, const WindowOptions& options) {
    start_video();
    const std::optional<Resolution> size = options.size ? options.size : loaded.scene.resolution;
    Workspace workspace{.strictness = options.strictness, .view = resolve_view(options.view, loaded.scene.render)};
    show_first_scene(workspace, std::move(loaded), options);

    Screen screen(size);
    EventLoop loop(workspace, screen);
    const int status = run_keeping_edits(loop, workspace);
    SDL_HideWindow(screen.window());
    if (options.stats && (std::puts(loop.stats().json().c_str()) < 0 || std::fflush(stdout) != 0)) {
        throw std::system_error(errno, std::generic_category(), "cannot write the statistics");
    }
    // Building a renderer cannot be interrupted, and the destructors would wait for it.
    if (!loop.stop_workers()) std::_Exit(status);
    return status;
}

}  // namespace minirt
