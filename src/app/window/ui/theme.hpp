#pragma once

#include <imgui.h>

#include <array>

namespace minirt::theme {

inline constexpr ImU32 background = IM_COL32(24, 26, 31, 255);
inline constexpr ImU32 field = IM_COL32(41, 45, 54, 255);
inline constexpr ImU32 field_hovered = IM_COL32(55, 60, 72, 255);
inline constexpr ImU32 text = IM_COL32(232, 234, 238, 255);
inline constexpr ImU32 dim_text = IM_COL32(150, 157, 170, 255);
inline constexpr ImU32 accent = IM_COL32(255, 167, 51, 255);
inline constexpr ImU32 accent_fill = IM_COL32(104, 76, 38, 255);
inline constexpr ImU32 error = IM_COL32(255, 122, 112, 255);
inline constexpr std::array<ImU32, 3> axes{IM_COL32(240, 82, 82, 255), IM_COL32(120, 210, 80, 255),
                                           IM_COL32(80, 150, 255, 255)};

/// Sets the style, `scale` times as large as for an ordinary display.
void apply(float scale);

ImFont* bold_font();
ImFont* fixed_width_font();

/// A length in heights of the text, in whole pixels.
float em(float count);

ImU32 faded(ImU32 colour, float opacity);

}  // namespace minirt::theme
