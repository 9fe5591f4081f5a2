#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>

#include "minirt/render/renderer.hpp"

// Films, as `-o` and the window's export make them: numbered images, or a video through the ffmpeg program.

namespace minirt {

/// For messages.
inline constexpr std::string_view video_extensions = ".mp4, .webm, .gif or .webp";

inline constexpr double default_fps = 30;
inline constexpr int most_frames = 10'000'000;

/// The camera circles the vertical through `pivot` once.
struct Turntable {
    double seconds = 4;
    std::optional<dvec3> pivot;  ///< With none, what the camera looks at at time 0.
};

/// Frame N shows the time N / fps.
struct FrameRange {
    int first = 0;
    int last = 0;  ///< Included.
};

struct FilmSettings {
    View view;                 ///< In path mode with no exposure, one is chosen for the whole film.
    std::optional<Id> camera;  ///< The scene's camera to look through, with its keys, in place of the view's.
    Resolution size;
    double fps = default_fps;
    std::optional<Turntable> turntable;  ///< It sets the film's length, which is otherwise up to the last key.
    std::optional<FrameRange> frames;    ///< Only those of the film's frames that lie in this range.
    bool resumes = false;                ///< Numbered images that exist are skipped.
};

struct FilmProgress {
    int frames = 0;   ///< How many there are to draw.
    double done = 0;  ///< From 0 to 1. ffmpeg may still be at work after 1.
};

struct FilmResult {
    bool is_complete = false;  ///< False if it was stopped.
    int drawn = 0;
    int skipped = 0;                 ///< Frames that were there already.
    std::optional<double> exposure;  ///< In path mode.
};

/// Whether the name ends in one of `video_extensions`, in any case.
bool is_video_name(const std::filesystem::path& file);

/// Whether the name is an image's, and holds a frame number's place: `%d` or `%04d`, with no letter after it.
bool is_numbered_name(const std::filesystem::path& file);

/// The file of one frame, for such a name.
std::filesystem::path frame_name(const std::filesystem::path& pattern, int frame);

/// Whether an image or a video of this name can be transparent.
bool name_holds_alpha(const std::filesystem::path& file);

/// How many frames the whole film has, or one more than `most_frames`. `duration` is the time of the last key.
int frame_count(double duration, const FilmSettings& settings);

/// Throws `std::runtime_error` ("cannot write FILE: REASON") for what `render_film` would refuse before it draws: a
/// name of neither kind, a missing folder, no ffmpeg, or a format that lacks the view's alpha.
void require_film_writable(const std::filesystem::path& file, bool is_transparent = false);

/// Draws the film on the caller's TBB arena while other threads encode and write it. `scene` is as its lines have it.
/// `progress` is called on the caller's thread, after each frame and during slow ones. If it is stopped or throws
/// `std::runtime_error`, an existing video is as it was, and every numbered image is whole. SIGPIPE must be ignored.
FilmResult render_film(Scene scene, const FilmSettings& settings, const std::filesystem::path& file,
                       const std::function<void(const FilmProgress&)>& progress = {}, const std::stop_token& stop = {});

/// The camera at `time` on its way round. `turntable.pivot` must be set.
Camera turned(Camera camera, const Turntable& turntable, double time);

/// What a camera looks at: the middle of the thing in the middle of its picture, or else the point that it sees.
dvec3 point_of_interest(const Renderer& renderer, const Scene& scene, const Camera& camera);

}  // namespace minirt
