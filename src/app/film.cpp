#include "app/film.hpp"

#include <fmt/format.h>
#include <strings.h>

#include "app/console.hpp"
#include "app/headless.hpp"
#include "app/stopwatch.hpp"
#include "minirt/format/message.hpp"
#include "minirt/scene/animation.hpp"
#include "minirt/scene/start_view.hpp"

namespace minirt {
namespace {

/// .gif and .webp are also formats for a single picture.
bool is_only_for_motion(const std::filesystem::path& file) {
    return strcasecmp(file.extension().c_str(), ".mp4") == 0 || strcasecmp(file.extension().c_str(), ".webm") == 0;
}

std::optional<Id> chosen_camera(const Scene& scene, const Options& options) {
    const std::vector<Id> cameras = ids_of(scene, Id::Kind::camera);
    return options.picture.camera < cameras.size() ? std::optional(cameras[options.picture.camera]) : std::nullopt;
}

/// With the pivot that the camera's line gives by `@`, if it does.
std::optional<Turntable> turntable_for(const Loaded& loaded, const Options& options) {
    if (!options.turntable) return std::nullopt;
    const std::optional<Id> camera = chosen_camera(loaded.scene, options);
    return Turntable{*options.turntable, camera ? loaded.document.target_of(*camera) : std::nullopt};
}

void print_film_summary(const FilmResult& result, const FilmSettings& settings, const Options& options,
                        double seconds) {
    const std::string skipped = result.skipped > 0 ? fmt::format("; skipped {} already there", result.skipped) : "";
    print_message(fmt::format("Rendered {} frame{} of {} in {:.2f} s{}{}\n", result.drawn, result.drawn == 1 ? "" : "s",
                              picture_text(settings.view, settings.size), seconds,
                              exposure_text(result.exposure, options), skipped));
}

}  // namespace

void check_film_options(const Options& options) {
    const bool is_numbered = options.writes_film && !is_video_name(options.output);
    const bool is_moment = options.picture.time.has_value();
    if (options.resumes && !is_numbered) throw UsageError("--resume needs numbered images, such as -o frame-%04d.png");
    if (is_moment && (is_numbered || is_only_for_motion(options.output)))
        throw UsageError("--time draws one picture; for a part of a film, use --frames");
    if (options.writes_film && (options.bench_frames > 0 || !options.picture.compared.empty()))
        throw UsageError(fmt::format("--bench and --compare write one {}", output_extensions));
    const bool turns_for_one_picture = is_moment && !options.output.empty();
    if (!options.writes_film && (options.frames || (options.turntable && !turns_for_one_picture))) {
        throw UsageError(fmt::format("{} needs a film to write, such as -o film.mp4 or -o frame-%04d.png",
                                     options.frames ? "--frames" : "--turntable"));
    }
}

void freeze_at_time(Loaded& loaded, const Options& options) {
    Scene& scene = loaded.scene;
    const double time = options.picture.time.value_or(0);
    const Animation animation(scene);
    std::optional<Turntable> turntable = turntable_for(loaded, options);
    if (turntable && !turntable->pivot) {
        animation.apply(scene, 0);
        turntable->pivot = point_of_interest(Renderer(scene), scene, start_camera(scene, options.picture.camera));
    }
    // A camera that only looks at the objects stays where they put it at first.
    if (camera_count(scene) == 0 && (turntable || !scene.keys.empty())) add_element(scene, start_camera(scene));
    animation.apply(scene, time);
    remove_keys(scene);
    if (!turntable) return;
    const Id camera = chosen_camera(scene, options).value_or(Id{});
    set_element(scene, camera, turned(start_camera(scene, options.picture.camera), *turntable, time));
}

int run_film(Loaded loaded, const Options& options) {
    const Stopwatch watch;
    if (options.picture.time) freeze_at_time(loaded, options);
    if (loaded.scene.key_slots.empty() && !options.turntable && is_only_for_motion(options.output)) {
        throw std::runtime_error(fmt::format("cannot write {}: nothing moves. Add keys to the scene, or --turntable 4",
                                             options.output.string()));
    }
    const FilmSettings settings{.view = view_for(loaded.scene, options),
                                .camera = chosen_camera(loaded.scene, options),
                                .size = size_for(loaded.scene, options),
                                .fps = options.picture.fps,
                                .turntable = options.picture.time ? std::nullopt : turntable_for(loaded, options),
                                .frames = options.frames,
                                .resumes = options.resumes};
    loaded.document = {};
    ProgressBar bar;
    const auto report = [&](const FilmProgress& progress) { bar.show(progress.done, "encoding"); };
    const FilmResult result = render_film(std::move(loaded.scene), settings, options.output, report);
    bar.erase();
    print_film_summary(result, settings, options, watch.milliseconds() / 1000);
    return EXIT_SUCCESS;
}

}  // namespace minirt
