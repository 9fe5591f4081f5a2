#pragma once

#include <array>
#include <string_view>

namespace minirt {

// What the command line and the window call each `DisplayMode` and `LightMode`, in the enumerations' order.
inline constexpr std::array<std::string_view, 5> display_mode_names{"trace", "path", "flat", "march", "steps"};
inline constexpr std::array<std::string_view, 3> light_mode_names{"all", "ambient", "objects"};

}  // namespace minirt
