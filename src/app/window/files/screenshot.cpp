#include "app/window/files/screenshot.hpp"

#include <stdexcept>

#include "app/window/platform/file_names.hpp"
#include "minirt/image/image_file.hpp"

namespace minirt {
namespace {

void develop(Workspace& workspace, const View& view) {
    workspace.photographer.post([&workspace, renderer = workspace.renderer, view, size = workspace.size,
                                 scene = workspace.file.path](const std::stop_token& stop) -> Worker::Sequel {
        Framebuffer picture(size.x, size.y);
        if (!renderer->render(view, picture, {}, stop)) return {};
        try {
            const std::filesystem::path file = screenshot_name(scene);
            write_image(picture, file);
            return [&workspace, file] { say(workspace, "Screenshot saved as " + file.string()); };
        } catch (const std::runtime_error& error) {
            return [&workspace, why = std::string(error.what())] { complain(workspace, why); };
        }
    });
}

}  // namespace

void take_screenshot(Workspace& workspace) {
    say(workspace, "Taking a screenshot…");
    workspace.screenshots.push_back(workspace.view);
}

void develop_screenshots(Workspace& workspace) {
    if (workspace.editor.has_changed()) return;
    for (const View& view : std::exchange(workspace.screenshots, {})) develop(workspace, view);
}

}  // namespace minirt
