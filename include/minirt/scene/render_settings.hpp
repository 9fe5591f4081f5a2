#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace minirt {

enum class DisplayMode : std::uint8_t { trace, path, flat, march, steps, normal, depth, id, shadow, cost };

/// What scene files, the command line and the window call each mode.
inline constexpr std::array<std::string_view, 10> display_mode_names{"trace",  "path",  "flat", "march",  "steps",
                                                                     "normal", "depth", "id",   "shadow", "cost"};

/// Whether a mode shows one step of the work, rather than light.
constexpr bool is_debug_view(DisplayMode mode) { return mode >= DisplayMode::steps; }

constexpr int default_samples(DisplayMode mode) { return mode == DisplayMode::path ? 64 : 16; }
constexpr int default_depth(DisplayMode mode) { return mode == DisplayMode::path ? 12 : 32; }

/// A `render` line. What it leaves out has the mode's default.
struct RenderSettings {
    DisplayMode mode = DisplayMode::trace;
    std::optional<int> samples;
    std::optional<int> depth;
    std::optional<double> exposure;  ///< In stops.
    bool operator==(const RenderSettings&) const = default;
};

}  // namespace minirt
