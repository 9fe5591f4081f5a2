#include "app/window/files/photo.hpp"

#include <exception>

#include "app/window/actions/render_actions.hpp"
#include "app/window/platform/file_names.hpp"
#include "app/window/renderer_updates.hpp"
#include "minirt/image/atomic_file.hpp"
#include "minirt/render/picture_file.hpp"
#include "minirt/render/post.hpp"

namespace minirt {
namespace {

struct PhotoRequest {
    std::shared_ptr<const Renderer> renderer;  ///< The window's, if that was up to date.
    std::shared_ptr<const Scene> scene;        ///< Otherwise a copy to build one from.
    View view;
    PhotoSettings settings;
    ImageFormat format;
    std::filesystem::path scene_file;
};

PhotoRequest request_for(Workspace& workspace, const PhotoSettings& settings) {
    update_view_settings(workspace);
    PhotoRequest request{.view = workspace.view,
                         .settings = settings,
                         .format = image_format_of(settings.file).value_or(ImageFormat::png),
                         .scene_file = workspace.file.path};
    request.view.samples = settings.samples;
    request.view.denoises = workspace.view_options.denoises.value_or(!holds_floats(request.format));
    const std::optional<double> given_exposure =
        resolve_view(workspace.view_options, workspace.editor.scene().render).exposure;
    if (holds_floats(request.format)) {
        request.view.exposure = given_exposure.value_or(0);
    } else if (!workspace.automatic_exposure.chosen_for) {
        request.view.exposure = given_exposure;
    }
    if (is_renderer_current(workspace)) {
        workspace.photos.renderer = request.renderer = workspace.renderer;
    } else {
        request.scene = std::make_shared<const Scene>(workspace.editor.scene());
    }
    return request;
}

/// Runs on the worker. Returns the file's name, which is empty if the job was stopped.
std::filesystem::path write_photo(const PhotoRequest& request, std::atomic<PhotoProgress>& progress,
                                  const std::stop_token& stop) {
    progress = PhotoProgress{};
    if (stop.stop_requested()) return {};
    const std::shared_ptr<const Renderer> renderer =
        request.renderer ? request.renderer : std::make_shared<const Renderer>(*request.scene);
    View view = request.view;
    if (view.mode == DisplayMode::path && !view.exposure)
        view.exposure = choose_exposure(*renderer, *request.scene, view);
    const auto report = [&progress, start = now()](double done) {
        progress = PhotoProgress{static_cast<float>(done), static_cast<float>((now() - start).count())};
    };
    Picture picture = make_picture(view, request.settings.size, request.format);
    if (!render_picture(*renderer, view, picture, report, stop)) return {};
    const std::string bytes = encode_picture(picture, request.format);
    if (stop.stop_requested()) return {};
    // A free name is looked for only now, so that it is still free.
    std::filesystem::path file = request.settings.file.empty() ? photo_name(request.scene_file) : request.settings.file;
    write_atomically(file, bytes);
    return file;
}

Worker::Sequel reporting(Workspace& workspace, void (*report)(Workspace&, std::string), std::string text) {
    return [&workspace, report, text = std::move(text)] {
        --workspace.photos.pending;
        report(workspace, text);
    };
}

}  // namespace

void take_photo(Workspace& workspace, const PhotoSettings& settings) {
    Photos& photos = workspace.photos;
    if (photos.pending++ == 0) photos.progress = PhotoProgress{};
    photos.worker.post([&workspace, request = request_for(workspace, settings)](const std::stop_token& stop) {
        try {
            const std::string file = write_photo(request, workspace.photos.progress, stop);
            return reporting(workspace, say, "Photo saved as " + file);
        } catch (const std::bad_alloc&) {
            return reporting(workspace, complain, "There is not enough memory for a photo of that size");
        } catch (const std::exception& error) {
            return reporting(workspace, complain, error.what());
        }
    });
}

void take_screenshot(Workspace& workspace) {
    update_view_settings(workspace);
    take_photo(workspace, {{workspace.size.x, workspace.size.y}, workspace.view.samples});
}

bool cancel_photos(Workspace& workspace) {
    if (std::exchange(workspace.photos.pending, 0) == 0) return false;
    workspace.photos.worker.cancel();
    say(workspace, "Photo cancelled");
    return true;
}

}  // namespace minirt
