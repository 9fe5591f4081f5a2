#include "app/window/files/photo.hpp"

#include <fmt/format.h>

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
    const ImageFormat format = image_format_of(settings.file).value_or(ImageFormat::png);
    PhotoRequest request{.view = view_to_export(workspace, settings.samples, format),
                         .settings = settings,
                         .format = format,
                         .scene_file = workspace.file.path};
    if (is_renderer_current(workspace)) {
        workspace.photos.renderer = request.renderer = workspace.renderer;
    } else {
        request.scene = std::make_shared<const Scene>(workspace.editor.scene());
    }
    return request;
}

/// Runs on the worker. Returns the file's name, which is empty if the job was stopped.
std::filesystem::path write_photo(const PhotoRequest& request, const std::function<void(double)>& report,
                                  const std::stop_token& stop) {
    const std::shared_ptr<const Renderer> renderer =
        request.renderer ? request.renderer : std::make_shared<const Renderer>(*request.scene);
    View view = request.view;
    if (view.mode == DisplayMode::path && !view.exposure)
        view.exposure = choose_exposure(*renderer, *request.scene, view);
    Picture picture = make_picture(view, request.settings.size, request.format);
    if (!render_picture(*renderer, view, picture, report, stop)) return {};
    const std::string bytes = encode_picture(picture, request.format);
    if (stop.stop_requested()) return {};
    // A free name is looked for only now, so that it is still free.
    std::filesystem::path file = request.settings.file.empty() ? photo_name(request.scene_file) : request.settings.file;
    write_atomically(file, bytes);
    return file;
}

Worker::Sequel reporting(Workspace& workspace, const std::function<void(Workspace&, std::string)>& report,
                         std::string text) {
    return [&workspace, report, text = std::move(text)] {
        workspace.photos.pending.pop_front();
        report(workspace, text);
    };
}

}  // namespace

View view_to_export(Workspace& workspace, int samples, ImageFormat format) {
    update_view_settings(workspace);
    View view = workspace.view;
    view.samples = samples;
    view.denoises = workspace.view_options.denoises.value_or(!holds_floats(format));
    const std::optional<double> given_exposure =
        resolve_view(workspace.view_options, workspace.editor.scene().render).exposure;
    if (holds_floats(format)) {
        view.exposure = given_exposure.value_or(0);
    } else if (!workspace.automatic_exposure.chosen_for) {
        view.exposure = given_exposure;
    }
    return view;
}

void export_in_background(Workspace& workspace, ExportKind kind, ExportJob job) {
    Photos& photos = workspace.photos;
    if (photos.pending.empty()) photos.progress = PhotoProgress{};
    photos.pending.push_back(kind);
    photos.worker.post([&workspace, kind, job = std::move(job)](const std::stop_token& stop) {
        std::atomic<PhotoProgress>& progress = workspace.photos.progress;
        progress = PhotoProgress{};
        const auto report = [&progress, start = now()](double done) {
            progress = PhotoProgress{static_cast<float>(done), static_cast<float>((now() - start).count())};
        };
        try {
            return reporting(workspace, say, stop.stop_requested() ? "" : job(report, stop));
        } catch (const GpuError& error) {
            const auto leave = [](Workspace& shown, const std::string& text) { leave_gpu(shown, GpuError(text)); };
            return reporting(workspace, leave, fmt::format("The {} was not made: {}", name_of(kind), error.what()));
        } catch (const std::bad_alloc&) {
            return reporting(workspace, complain,
                             fmt::format("There is not enough memory for a {} of that size", name_of(kind)));
        } catch (const std::exception& error) {
            return reporting(workspace, complain, error.what());
        }
    });
}

void take_photo(Workspace& workspace, const PhotoSettings& settings) {
    const auto job = [request = request_for(workspace, settings)](const auto& report, const std::stop_token& stop) {
        return "Photo saved as " + write_photo(request, report, stop).string();
    };
    export_in_background(workspace, ExportKind::photo, job);
}

void take_screenshot(Workspace& workspace) {
    update_view_settings(workspace);
    take_photo(workspace, {{workspace.size.x, workspace.size.y}, workspace.view.samples});
}

bool cancel_photos(Workspace& workspace) {
    const std::deque<ExportKind> pending = std::exchange(workspace.photos.pending, {});
    if (pending.empty()) return false;
    workspace.photos.worker.cancel();
    say(workspace, pending.front() == ExportKind::film ? "Film cancelled" : "Photo cancelled");
    return true;
}

}  // namespace minirt
