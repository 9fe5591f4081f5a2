#include "render/film/ffmpeg_command.hpp"

#include <fmt/format.h>
#include <strings.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "minirt/render/film_file.hpp"

namespace minirt {
namespace {

/// In the order of `VideoFormat`. Each is both the extension and ffmpeg's name for the container.
constexpr std::array<std::string_view, 4> video_format_names{"mp4", "webm", "gif", "webp"};

/// A player guesses at whatever is not tagged, and shows other levels than the picture's.
std::string srgb_as_bt709(const VideoSettings& video) {
    // The quick way averages pairs of pixels, and spoils the last column of an odd width.
    const bool is_odd = video.encoded_size().width % 2 != 0;
    return fmt::format(
        "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bilinear+accurate_rnd{},"
        "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 "
        "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1",
        is_odd ? "+full_chroma_inp" : "");
}

/// Browsers show a frame of a GIF or a WebP that asks for 10 ms or less for 100 ms. GIF counts in steps of 10 ms.
constexpr double fastest_gif = 50;
constexpr double fastest_webp = 90;

std::string rate_filter(const VideoSettings& video, double fastest) {
    return video.fps > fastest && video.frames > 1 ? fmt::format("fps={}:eof_action=pass", fastest) : "null";
}

/// An ordered dither stays still from frame to frame.
std::string gif_options(const VideoSettings& video) {
    // For one palette ffmpeg must hold every frame, so a film of over 1 GiB gets a palette for each frame.
    const bool is_long = double(video.size.width) * video.size.height * video.frames > 1 << 28;
    return fmt::format(
        "-vf {},split[a][b];[a]palettegen=stats_mode={}[p];[b][p]paletteuse=dither=bayer:bayer_scale=4:new={:d} -loop "
        "0",
        rate_filter(video, fastest_gif), is_long ? "single" : "full", is_long);
}

/// libwebp_anim's lossy mode skips the blocks that changed little since the last frame, so a slow fade never arrives.
/// Each frame is therefore encoded whole. Those would show through each other if they had alpha, which is lossless.
std::string webp_options(const VideoSettings& video) {
    return fmt::format("-vf {} -pix_fmt bgra -c:v {} -loop 0", rate_filter(video, fastest_webp),
                       video.has_alpha ? "libwebp_anim -lossless 1 -quality 25" : "libwebp -quality 90");
}

std::string codec_options(const VideoSettings& video) {
    switch (video.format) {
        case VideoFormat::mp4:
            // The quickest preset, with its two cheapest savings put back. Others take as long as drawing does.
            return srgb_as_bt709(video) +
                   " -pix_fmt yuv420p -c:v libx264 -preset ultrafast -x264-params cabac=1:deblock=0,0 -crf 18 "
                   "-movflags +faststart";
        case VideoFormat::webm:
            return fmt::format("{} -pix_fmt {} -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1",
                               srgb_as_bt709(video), video.has_alpha ? "yuva420p" : "yuv420p");
        case VideoFormat::gif:
            return gif_options(video);
        case VideoFormat::webp:
            break;
    }
    return webp_options(video);
}

}  // namespace

std::optional<VideoFormat> video_format_of(const std::filesystem::path& file) {
    for (std::size_t i = 0; i < video_format_names.size(); ++i) {
        const std::string extension = fmt::format(".{}", video_format_names[i]);
        if (strcasecmp(file.extension().c_str(), extension.c_str()) == 0) return static_cast<VideoFormat>(i);
    }
    return std::nullopt;
}

bool is_video_name(const std::filesystem::path& file) { return video_format_of(file).has_value(); }

std::filesystem::path find_ffmpeg() {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "/usr/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        std::filesystem::path program = std::filesystem::path(folder) / "ffmpeg";
        if (::access(program.c_str(), X_OK) == 0 && is_regular_file(program)) return program;
    }
    throw std::runtime_error(
        "it needs the ffmpeg program, which is not on the PATH. Install ffmpeg, or write numbered images, such as "
        "frame-%04d.png");
}

std::vector<std::string> ffmpeg_command(const VideoSettings& video, const std::filesystem::path& output) {
    const int threads = tbb::this_task_arena::max_concurrency();
    const Resolution size = video.encoded_size();
    std::istringstream options(
        fmt::format("-nostdin -loglevel error -f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i pipe:0 "
                    "{} {} -f {} -y",
                    video.has_alpha ? "bgra" : "bgr0", size.width, size.height, video.fps, codec_options(video),
                    threads < tbb::info::default_concurrency() ? fmt::format("-threads {}", threads) : "",
                    video_format_names[static_cast<std::size_t>(video.format)]));
    std::vector<std::string> words{find_ffmpeg()};
    for (std::string word; options >> word;) words.push_back(word);
    words.push_back(output);
    return words;
}

}  // namespace minirt
