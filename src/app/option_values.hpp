#pragma once

#include "app/options.hpp"

// Reading the value of one option. Each of these throws `UsageError`.

namespace minirt {

/// Always decimal: CLI11 would read 010 as eight.
int whole_number(std::string_view option, std::string_view text, int least, int most);

/// `what` completes "must be": "a number of seconds, 0 or more".
double decimal_number(std::string_view option, std::string_view text, double least, double most, std::string_view what);

FrameRange frames_from(std::string_view text);
Resolution size_from(std::string_view text);
glm::ivec2 pixel_from(std::string_view text);
std::filesystem::path output_from(const std::string& name);
double exposure_from(const std::string& text);
Device device_from(std::string_view text);

}  // namespace minirt
