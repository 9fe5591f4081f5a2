#include "app/option_values.hpp"

#include <fmt/format.h>

#include <charconv>

#include "minirt/scene/limits.hpp"

namespace minirt {

int whole_number(std::string_view option, std::string_view text, int least, int most) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error == std::errc() && end == text.end() && value >= least && value <= most) return value;
    throw UsageError(fmt::format("{} must be a whole number from {} to {}, found \"{}\"", option, least, most, text));
}

double decimal_number(std::string_view option, std::string_view text, double least, double most,
                      std::string_view what) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin() + (text.starts_with('+') ? 1 : 0), text.end(), value);
    if (error == std::errc() && end == text.end() && value >= least && value <= most) return value;
    throw UsageError(fmt::format("{} must be {}; found \"{}\"", option, what, text));
}

Resolution size_from(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos) {
        throw UsageError(fmt::format("--size must be WIDTHxHEIGHT, such as 1920x1080; found \"{}\"", text));
    }
    return {whole_number("the width in --size", text.substr(0, cross), 1, max_image_side),
            whole_number("the height in --size", text.substr(cross + 1), 1, max_image_side)};
}

glm::ivec2 pixel_from(std::string_view text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos)
        throw UsageError(fmt::format("--probe must be X,Y, such as 312,200; found \"{}\"", text));
    return {whole_number("the X in --probe", text.substr(0, comma), 0, max_image_side - 1),
            whole_number("the Y in --probe", text.substr(comma + 1), 0, max_image_side - 1)};
}

FrameRange frames_from(std::string_view text) {
    const std::size_t dash = text.find('-');
    const int first = whole_number("the A in --frames A-B", text.substr(0, dash), 0, most_frames);
    if (dash == std::string_view::npos) return {first, first};
    if (dash + 1 == text.size()) return {first, most_frames};
    return {first, whole_number("the B in --frames A-B", text.substr(dash + 1), first, most_frames)};
}

std::filesystem::path output_from(const std::string& name) {
    if (name == "-" || image_format_of(name) || is_video_name(name)) return name;
    throw UsageError(fmt::format("the output's name must end in {}, or in {}; found \"{}\"", output_extensions,
                                 video_extensions, name));
}

double exposure_from(const std::string& text) {
    return decimal_number("--exposure", text, -limits::exposure, limits::exposure,
                          fmt::format("a number of stops from -{0} to {0}, such as -0.5", limits::exposure));
}

Device device_from(std::string_view text) {
    constexpr std::string_view numbered = "gpu:";
    if (text == "cpu" || text == "gpu") return {.is_gpu = text == "gpu"};
    if (text.starts_with(numbered))
        return {true, whole_number("the N in --device gpu:N", text.substr(numbered.size()), 0, 999)};
    throw UsageError(fmt::format("--device must be cpu, gpu, gpu:N or list; found \"{}\"", text));
}

}  // namespace minirt
