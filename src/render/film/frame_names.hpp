#pragma once

#include <filesystem>

namespace minirt {

/// The file of one frame, for a name of which `is_numbered_name` holds.
std::filesystem::path frame_name(const std::filesystem::path& pattern, int frame);

}  // namespace minirt
