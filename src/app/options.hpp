#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "minirt/app/window.hpp"
#include "minirt/format/subject.hpp"
#include "minirt/image/image_file.hpp"
#include "minirt/render/film_file.hpp"

namespace minirt {

/// What the command line asks for.
struct Options {
    std::vector<std::string> scenes;  ///< None for the demo. More than one only with `check`.
    std::filesystem::path output;     ///< Empty for no image, "-" for standard output.
    ImageFormat format = ImageFormat::ppm;
    bool writes_film = false;  ///< The output is numbered images, or goes through ffmpeg if only for one frame.
    WindowOptions picture;     ///< An image takes the same settings as the window.
    int threads = 0;           ///< Zero for all.
    int bench_frames = 0;
    std::optional<double> turntable;  ///< Seconds for once round.
    std::optional<FrameRange> frames;
    bool resumes = false;
    std::optional<glm::ivec2> probe;  ///< The pixel to report on.
    bool json = false;
    bool wants_window = false;  ///< For a comparison, which is otherwise printed.
    bool check = false;
    bool lists_devices = false;
    std::optional<SubjectEdition> subject;  ///< To check against, in place of minirt's own format.
    std::string instruction_set;            ///< Empty for the best.
};

/// A mistake in the command line.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Returns nothing once it has answered `--help` or `--version`. Throws `UsageError`.
std::optional<Options> parse_command_line(int argc, const char* const* argv);

}  // namespace minirt
