#include "app/window/files/screenshot.hpp"

#include <algorithm>
#include <exception>

#include "app/window/platform/file_names.hpp"
#include "app/window/renderer_updates.hpp"
#include "minirt/image/image_file.hpp"

namespace minirt {
namespace {

struct ScreenshotRequest {
    std::shared_ptr<const Renderer> renderer;  ///< The window's, if that was up to date.
    std::shared_ptr<const Scene> scene;        ///< Otherwise a copy to build one from.
    View view;
    glm::ivec2 size;
    std::filesystem::path scene_file;
};

/// Renders band by band, to report progress. Quick bands grow, so that they keep every thread busy.
bool render_with_progress(const Renderer& renderer, const View& view, Framebuffer& picture,
                          std::atomic<float>& progress, const std::stop_token& stop) {
    constexpr Seconds quick_band{0.1};
    for (int row = 0, rows = Band::step; row < picture.height;) {
        const Time start = now();
        if (!renderer.render(view, picture, {row, row + rows}, stop)) return false;
        row = std::min(row + rows, picture.height);
        progress = static_cast<float>(row) / static_cast<float>(picture.height);
        if (now() - start < quick_band) rows *= 2;
    }
    return true;
}

/// Runs on the worker. Returns the file's name, which is empty if the job was stopped.
std::filesystem::path write_screenshot(const ScreenshotRequest& request, std::atomic<float>& progress,
                                       const std::stop_token& stop) {
    progress = 0;
    if (stop.stop_requested()) return {};
    const std::shared_ptr<const Renderer> renderer =
        request.renderer ? request.renderer : std::make_shared<const Renderer>(*request.scene);
    Framebuffer picture(request.size.x, request.size.y);
    if (!render_with_progress(*renderer, request.view, picture, progress, stop)) return {};
    std::filesystem::path file = screenshot_name(request.scene_file);
    write_image(picture, file);
    return file;
}

void report_result(Workspace& workspace, void (*report)(Workspace&, std::string), std::string text) {
    --workspace.screenshots.pending;
    report(workspace, std::move(text));
}

}  // namespace

void take_screenshot(Workspace& workspace) {
    Screenshots& screenshots = workspace.screenshots;
    ScreenshotRequest request{.view = workspace.view, .size = workspace.size, .scene_file = workspace.file.path};
    if (is_renderer_current(workspace)) {
        screenshots.renderer = request.renderer = workspace.renderer;
    } else {
        request.scene = std::make_shared<const Scene>(workspace.editor.scene());
    }
    if (screenshots.pending++ == 0) screenshots.progress = 0;
    screenshots.worker.post([&workspace, request](const std::stop_token& stop) -> Worker::Sequel {
        try {
            const std::string file = write_screenshot(request, workspace.screenshots.progress, stop);
            return [&workspace, file] { report_result(workspace, say, "Screenshot saved as " + file); };
        } catch (const std::exception& error) {
            return [&workspace, why = std::string(error.what())] { report_result(workspace, complain, why); };
        }
    });
}

bool cancel_screenshots(Workspace& workspace) {
    if (std::exchange(workspace.screenshots.pending, 0) == 0) return false;
    workspace.screenshots.worker.cancel();
    say(workspace, "Screenshot cancelled");
    return true;
}

}  // namespace minirt
