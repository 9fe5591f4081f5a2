#include "minirt/render/film_file.hpp"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>
#include <set>

#include "minirt/image/atomic_file.hpp"
#include "minirt/render/post.hpp"
#include "render/film/frame_queue.hpp"
#include "render/film/moving_scene.hpp"
#include "render/film/video_encoder.hpp"

namespace minirt {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_film(const fs::path& file, std::string_view reason) {
    throw std::runtime_error(fmt::format("cannot write {}: {}", file.string(), reason));
}

std::vector<int> frames_in_range(double duration, const FilmSettings& settings, const fs::path& file) {
    const int count = frame_count(duration, settings);
    const FrameRange range = settings.frames.value_or(FrameRange{0, count - 1});
    if (range.first >= count)
        refuse_film(file, fmt::format("there is no frame {}; the film has 0 to {}", range.first, count - 1));
    const int last = std::min(range.last, count - 1);
    if (last >= most_frames) refuse_film(file, "the film is past the limit of 10 million frames");
    std::vector<int> frames(static_cast<std::size_t>(std::max(last + 1 - range.first, 0)));
    std::iota(frames.begin(), frames.end(), range.first);
    return frames;
}

/// An image takes its name only once it is whole.
bool frame_exists(const fs::path& file) { return is_regular_file(file) && file_size(file) > 0; }

void require_no_frame_is_asset(const Scene& scene, const fs::path& pattern, const std::vector<int>& frames) {
    std::set<fs::path> assets;
    for (const Texture& texture : scene.textures) assets.insert(weakly_canonical(texture.path));
    for (const Model& model : scene.models) {
        for (const fs::path& file : model.contents->files) assets.insert(weakly_canonical(file));
    }
    for (std::size_t i = 0; i < frames.size() && !assets.empty(); ++i) {
        const fs::path file = frame_name(pattern, frames[i]);
        if (exists(file) && assets.contains(canonical(file)))
            refuse_film(file, "it would overwrite one of the scene's images");
    }
}

/// Draws some of a film's frames.
class FilmRun {
  public:
    FilmRun(MovingScene& moving, FilmSettings settings, const std::vector<int>& frames,
            const std::function<void(const FilmProgress&)>& progress)
        : moving_(moving), settings_(std::move(settings)), frames_(frames), progress_(progress) {
        if (settings_.turntable && !settings_.turntable->pivot) {
            moving_.glance_at(0);
            settings_.turntable->pivot = point_of_interest(moving_.renderer(), moving_.scene(), keyed_camera());
        }
        if (settings_.view.mode == DisplayMode::path && !settings_.view.exposure)
            settings_.view.exposure = film_exposure();
    }

    FilmResult to_images(const fs::path& pattern, const std::stop_token& stop) {
        const ImageFormat format = output_format_of(pattern);
        const auto write = [&](int frame, const Picture& picture) {
            write_atomically(frame_name(pattern, frame), encode_picture(picture, format));
        };
        // Each writer holds a picture, so large ones have few.
        const int room = (1 << 25) / (settings_.size.width * settings_.size.height);
        FrameQueue queue(write, std::clamp(std::min(room, tbb::this_task_arena::max_concurrency()), 1, 16));
        return draw(format, queue, stop);
    }

    FilmResult to_video(const fs::path& file, VideoFormat format, const std::stop_token& stop) {
        std::stop_source film_stop;
        const std::stop_callback pass_on(stop, [&] { film_stop.request_stop(); });
        const auto count = static_cast<int>(frames_.size());
        VideoEncoder video(file, {format, settings_.size, settings_.fps, count, settings_.view.is_transparent},
                           film_stop);
        FrameQueue queue([&](int /*frame*/, const Picture& picture) { video.add(std::get<Framebuffer>(picture)); }, 1);
        FilmResult result = draw(ImageFormat::png, queue, film_stop.get_token());
        result.is_complete = result.is_complete && video.finish();
        return result;
    }

  private:
    Camera keyed_camera() const {
        const bool is_scenes = settings_.camera && has_element(moving_.scene(), *settings_.camera);
        return is_scenes ? *moving_.scene().cameras[settings_.camera->index] : settings_.view.camera;
    }

    /// The median of a few moments of the whole film, so that a fade from black does not burn the rest.
    double film_exposure() {
        const double end = std::min(moving_.duration(), settings_.turntable.value_or(Turntable{INFINITY}).seconds);
        std::vector<double> stops(end > 0 ? 5 : 1);
        for (std::size_t i = 0; i < stops.size(); ++i) {
            moving_.glance_at(end * double(i) / 4);
            stops[i] = choose_exposure(moving_.renderer(), moving_.scene(), settings_.view);
        }
        std::ranges::sort(stops);
        return stops[stops.size() / 2];
    }

    View view_at(int frame) {
        moving_.go_to(frame);
        View view = settings_.view;
        view.camera = keyed_camera();
        if (settings_.turntable) view.camera = turned(view.camera, *settings_.turntable, frame / settings_.fps);
        return view;
    }

    FilmResult draw(ImageFormat format, FrameQueue& queue, const std::stop_token& stop) {
        using namespace std::chrono;
        FilmResult result;
        if (settings_.view.mode == DisplayMode::path) result.exposure = settings_.view.exposure;
        const auto count = static_cast<int>(frames_.size());
        const RenderProgress report = [&](double part) {
            if (progress_) progress_({count, (result.drawn + part) / count});
        };
        std::optional<Picture> spare;
        bool is_slow = true;  // Reports from within a frame cost a little time.
        for (const int frame : frames_) {
            const View view = view_at(frame);
            Picture picture = spare ? *std::move(spare) : make_picture(view, settings_.size, format);
            const auto start = steady_clock::now();
            if (!render_picture(moving_.renderer(), view, picture, is_slow && progress_ ? report : nullptr, stop))
                break;
            is_slow = steady_clock::now() - start > 1s;
            spare = queue.push(frame, std::move(picture));
            ++result.drawn;
            report(0);
        }
        queue.finish();
        result.is_complete = result.drawn == count;
        return result;
    }

    MovingScene& moving_;
    FilmSettings settings_;
    const std::vector<int>& frames_;
    const std::function<void(const FilmProgress&)>& progress_;
};

}  // namespace

int frame_count(double duration, const FilmSettings& settings) {
    constexpr double slack = 0.01;  // Of a frame. Times are written rounded, as 1.03333 for frame 31.
    const double count = settings.turntable ? std::ceil(settings.turntable->seconds * settings.fps - slack)
                                            : std::floor(duration * settings.fps + slack) + 1;
    return static_cast<int>(std::clamp(count, 1.0, most_frames + 1.0));
}

void require_film_writable(const fs::path& file, bool is_transparent) {
    const std::optional<VideoFormat> video = video_format_of(file);
    if (!video && !is_numbered_name(file))
        refuse_film(file,
                    fmt::format("a film's name ends in {}, or is numbered like frame-%04d.png", video_extensions));
    if (is_transparent && !name_holds_alpha(file))
        refuse_film(file, "only .png, .exr, .webm and .webp can be transparent");
    require_writable(file);
    try {
        if (video) find_ffmpeg();
    } catch (const std::runtime_error& error) {
        refuse_film(file, error.what());
    }
}

bool name_holds_alpha(const fs::path& file) {
    const std::optional<VideoFormat> video = video_format_of(file);
    return video ? holds_alpha(*video) : holds_alpha(image_format_of(file).value_or(ImageFormat::ppm));
}

FilmResult render_film(Scene scene, const FilmSettings& settings, const fs::path& file,
                       const std::function<void(const FilmProgress&)>& progress, const std::stop_token& stop) {
    require_film_writable(file, settings.view.is_transparent);
    MovingScene moving(std::move(scene), settings.fps);
    std::vector<int> frames = frames_in_range(moving.duration(), settings, file);
    if (const std::optional<VideoFormat> format = video_format_of(file))
        return FilmRun(moving, settings, frames, progress).to_video(file, *format, stop);

    const std::size_t skipped =
        std::erase_if(frames, [&](int frame) { return settings.resumes && frame_exists(frame_name(file, frame)); });
    require_no_frame_is_asset(moving.scene(), file, frames);
    FilmResult result{.is_complete = true};
    if (!frames.empty()) result = FilmRun(moving, settings, frames, progress).to_images(file, stop);
    result.skipped = static_cast<int>(skipped);
    return result;
}

}  // namespace minirt
