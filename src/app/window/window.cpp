// Each part of the window includes only those after it: this file and the event loop, ui/, input/, files/, actions/,
// the workspace, picture/, platform/.

#include "minirt/app/window.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "app/window/event_loop.hpp"
#include "app/window/files/opening.hpp"
#include "app/window/files/saving.hpp"
#include "app/window/platform/ending.hpp"

namespace minirt {
namespace {

/// Whatever ends the loop, unsaved edits are kept unless the user chose to discard them.
int run_keeping_edits(EventLoop& loop, const Workspace& workspace) {
    const Ending ending([&workspace] { write_recovery(workspace); });
    try {
        loop.run();
    } catch (...) {
        write_recovery(workspace);
        throw;
    }
    return workspace.quit || write_recovery(workspace) ? 0 : 1;
}

}  // namespace

int run_window(Loaded loaded, const WindowOptions& options) {
    start_video();
    const std::optional<Resolution> size = options.size ? options.size : loaded.scene.resolution;
    Workspace workspace{.strictness = options.strictness, .view = options.view};
    install(workspace, prepare(std::move(loaded)), options.camera);

    Screen screen(size);
    EventLoop loop(workspace, screen);
    const int status = run_keeping_edits(loop, workspace);
    SDL_HideWindow(screen.window());
    if (workspace.quit) workspace.photographer.finish();
    if (options.stats && (std::puts(loop.stats().json().c_str()) < 0 || std::fflush(stdout) != 0)) {
        throw std::system_error(errno, std::generic_category(), "cannot write the statistics");
    }
    return status;
}

}  // namespace minirt
