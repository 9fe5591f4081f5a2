#include "app/window/files/film_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "app/window/actions/view_actions.hpp"
#include "app/window/files/photo.hpp"
#include "app/window/platform/file_names.hpp"
#include "minirt/image/image_file.hpp"
#include "minirt/render/film_file.hpp"
#include "minirt/render/picture_file.hpp"

namespace minirt {
namespace {

constexpr int most_frames_a_second = 1000;
constexpr int longest_turntable = 3600;

/// The window looks for each of them before it starts.
constexpr int most_images = 1'000'000;

/// What the dialog asks for.
struct FilmChoices {
    Resolution size;
    int samples = 1;
    int fps = 1;
    std::optional<int> turntable_seconds;
    std::filesystem::path file;
};

/// The scene's camera, if the film is seen through it: always where it has keys, except that a turntable sets out from
/// a view that has been flown elsewhere.
std::optional<Id> camera_for_film(const Workspace& workspace, bool is_turntable) {
    const std::optional<Id> camera = current_camera(workspace);
    if (!camera || !view_has_moved(workspace)) return camera;
    return !is_turntable && has_keyed_camera(workspace) ? camera : std::nullopt;
}

FilmSettings settings_for(Workspace& workspace, const FilmChoices& choices) {
    const double own_fps = workspace.timeline.fps;  // It may be a fraction, which the dialog cannot show.
    FilmSettings settings{
        .view = view_to_export(workspace, choices.samples, image_format_of(choices.file).value_or(ImageFormat::png)),
        .camera = camera_for_film(workspace, choices.turntable_seconds.has_value()),
        .size = choices.size,
        .fps = choices.fps == std::lround(own_fps) ? own_fps : choices.fps};
    if (choices.turntable_seconds) {
        settings.turntable =
            Turntable{static_cast<double>(*choices.turntable_seconds),
                      settings.camera ? workspace.file.document.target_of(*settings.camera) : std::nullopt};
    }
    return settings;
}

void export_film(Workspace& workspace, const FilmChoices& choices) {
    const auto scene = std::make_shared<Scene>();
    workspace.editor.with_lines([&](const Scene& lines) { *scene = lines; });
    const auto job = [scene, settings = settings_for(workspace, choices), file = choices.file](
                         const std::function<void(double)>& report, const std::stop_token& stop) {
        const auto progress = [&](const FilmProgress& film) { report(film.done); };
        const int frames = render_film(std::move(*scene), settings, file, progress, stop).drawn;
        return fmt::format("Film of {} frame{} saved as {}", frames, frames == 1 ? "" : "s", file.string());
    };
    if (workspace.photos.pending.empty()) workspace.photos.film_files.clear();
    workspace.photos.film_files.push_back(weakly_canonical(absolute(choices.file)));
    export_in_background(workspace, ExportKind::film, job);
}

void open_film_dialog(Workspace& workspace, const FilmChoices& offered);

/// The first file that the film would replace, if any. Throws `std::runtime_error` if one of them must not be replaced.
std::optional<std::filesystem::path> replaced_file(Workspace& workspace, const FilmChoices& choices) {
    const Photos& photos = workspace.photos;
    if (!photos.pending.empty() && std::ranges::count(photos.film_files, weakly_canonical(absolute(choices.file))) > 0)
        throw std::runtime_error("Another film is on its way to that name.");
    const bool is_video = is_video_name(choices.file);
    const int count = is_video ? 1 : frame_count(workspace.editor.duration(), settings_for(workspace, choices));
    if (count > most_images) throw std::runtime_error("That is too many images for the window: use -o and --frames.");
    std::optional<std::filesystem::path> first;
    for (int frame = 0; frame < count; ++frame) {
        const std::filesystem::path file = is_video ? choices.file : frame_name(choices.file, frame);
        if (!exists(file)) continue;
        workspace.file.document.require_not_input(workspace.editor.scene(), file);
        if (!first) first = file;
    }
    return first;
}

void export_or_ask_to_replace(Workspace& workspace, const FilmChoices& choices) {
    const std::optional<std::filesystem::path> first = replaced_file(workspace, choices);
    if (!first) return export_film(workspace, choices);
    workspace.dialog = Dialog{
        .title = first->filename().string() + " exists already",
        .text = "The film would take the place of what it holds now.",
        .safe = {"Choose another name", [&workspace, choices](const auto&) { open_film_dialog(workspace, choices); }},
        .risky = {{"Replace", [&workspace, choices](const auto&) { export_film(workspace, choices); }}}};
}

std::string film_dialog_text(const Workspace& workspace, bool is_turntable) {
    const std::string what =
        is_turntable ? "The view circles what it looks at, once."
                     : fmt::format("It lasts {:.4g} s, seen {}.", workspace.editor.duration(),
                                   camera_for_film(workspace, false) ? "through the scene's camera" : "from this view");
    return fmt::format("{} The file can be {}, or numbered images such as frame-%04d.png.", what, video_extensions);
}

void open_film_dialog(Workspace& workspace, const FilmChoices& offered) {
    const auto choices = std::make_shared<FilmChoices>(offered);
    const auto render = [&workspace, choices](std::filesystem::path file) {
        if (!file.has_extension()) file += ".mp4";
        require_film_writable(file, workspace.view.is_transparent);
        choices->file = file;
        export_or_ask_to_replace(workspace, *choices);
    };
    const bool is_turntable = offered.turntable_seconds.has_value();
    Dialog dialog{.title = is_turntable ? "Export a turntable" : "Export the film",
                  .text = film_dialog_text(workspace, is_turntable),
                  .safe = {"Render", render},
                  .numbers = {{"Width", &choices->size.width, max_image_side},
                              {"Height", &choices->size.height, max_image_side},
                              {"Samples", &choices->samples, limits::samples},
                              {"FPS", &choices->fps, most_frames_a_second}},
                  .name = offered.file.filename(),
                  .folder = offered.file.parent_path(),
                  .extensions = extensions_of(FileKind::film)};
    if (is_turntable) dialog.numbers.push_back({"Seconds", &*choices->turntable_seconds, longest_turntable});
    workspace.dialog = std::move(dialog);
}

/// The size is the one that `-o` would use, since the picture beside the panel and the timeline has an odd shape.
FilmChoices usual_choices(const Workspace& workspace) {
    return {.size = workspace.editor.scene().resolution.value_or(Resolution{}),
            .samples = workspace.view.samples,
            .fps = static_cast<int>(std::clamp<double>(std::round(workspace.timeline.fps), 1, most_frames_a_second)),
            .file = photo_name(workspace.file.path, ".mp4")};
}

}  // namespace

void ask_for_film(Workspace& workspace) {
    if (workspace.editor.duration() == 0) return ask_for_turntable(workspace);
    open_film_dialog(workspace, usual_choices(workspace));
}

void ask_for_turntable(Workspace& workspace) {
    FilmChoices choices = usual_choices(workspace);
    choices.turntable_seconds = static_cast<int>(Turntable{}.seconds);
    open_film_dialog(workspace, choices);
}

}  // namespace minirt
