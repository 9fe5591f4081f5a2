#pragma once

#include <array>
#include <string_view>

#include "minirt/scene/render_settings.hpp"

namespace minirt {

// What the command line and the window call each `LightMode`, in the enumeration's order.
inline constexpr std::array<std::string_view, 3> light_mode_names{"all", "ambient", "objects"};

}  // namespace minirt
