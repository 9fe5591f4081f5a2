#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "minirt/scene/scene.hpp"

namespace minirt {

enum class VideoFormat : std::uint8_t { mp4, webm, gif, webp };

/// The format that a file's extension names, in any case.
std::optional<VideoFormat> video_format_of(const std::filesystem::path& file);

constexpr bool holds_alpha(VideoFormat format) { return format == VideoFormat::webm || format == VideoFormat::webp; }

struct VideoSettings {
    VideoFormat format = VideoFormat::mp4;
    Resolution size;
    double fps = 0;
    int frames = 0;
    bool has_alpha = false;

    /// H.264, as browsers play it, has only even sizes.
    Resolution encoded_size() const {
        if (format != VideoFormat::mp4) return size;
        return {size.width + size.width % 2, size.height + size.height % 2};
    }
};

/// The first ffmpeg on the PATH. Throws `std::runtime_error` with the reason if there is none.
std::filesystem::path find_ffmpeg();

/// The words that make ffmpeg encode `Pixel`s of `encoded_size` from its standard input. `output` is absolute, so that
/// it cannot be taken for an option or a protocol.
std::vector<std::string> ffmpeg_command(const VideoSettings& video, const std::filesystem::path& output);

}  // namespace minirt
