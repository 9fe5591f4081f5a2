#include "app/option_values.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "minirt/scene/limits.hpp"

namespace minirt {

int whole_number(std::string_view option, std::string_view text, int least, int most) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error == std::errc() && end == text.end() && value >= least && value <= most) return value;
    throw UsageError(fmt::format("{} must be a whole number from {} to {}, found \"{}\"", option, least, most, text));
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

std::filesystem::path output_from(const std::string& name) {
    if (name == "-" || image_format_of(name)) return name;
    throw UsageError(fmt::format("the output's name must end in {}; found \"{}\"", output_extensions, name));
}

double exposure_from(const std::string& text) {
    const char* const last = text.data() + text.size();
    double stops = 0;
    const auto [end, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), last, stops);
    if (error == std::errc() && end == last && std::abs(stops) <= limits::exposure) return stops;
    throw UsageError(fmt::format("--exposure must be a number of stops from -{0} to {0}, such as -0.5; found \"{1}\"",
                                 limits::exposure, text));
}

}  // namespace minirt
