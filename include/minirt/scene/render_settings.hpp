#pragma once

#include <cstdint>
#include <optional>

namespace minirt {

enum class DisplayMode : std::uint8_t { trace, path, flat, march, steps };

/// A `render` line. What it leaves out has the mode's default.
struct RenderSettings {
    DisplayMode mode = DisplayMode::trace;
    std::optional<int> samples;
    std::optional<int> depth;
    std::optional<double> exposure;  ///< In stops.
    bool operator==(const RenderSettings&) const = default;
};

}  // namespace minirt
