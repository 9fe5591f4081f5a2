#pragma once

#include <imgui.h>

#include <set>
#include <string_view>
#include <vector>

#include "app/window/platform/system_fonts.hpp"
#include "app/window/platform/worker.hpp"

namespace minirt {

/// ImGui's font atlas. It starts with the built-in fonts, and gains other characters from the system's fonts when
/// text that has them is first shown.
class Fonts {
  public:
    /// Text is `scale` times as large as on an ordinary display.
    explicit Fonts(float scale);

    /// Looks up the characters that `request_glyphs` has noted, in the background, and adds any that have been found.
    /// Call it between frames. True if the atlas has changed.
    bool update();

    Worker& worker() { return finder_; }

  private:
    void build_atlas();

    float scale_;
    std::set<char32_t> requested_;
    std::vector<SystemFont> fallbacks_;
    std::vector<std::vector<ImWchar>> fallback_ranges_;  ///< The atlas points into these.
    Worker finder_;
};

/// Notes the characters of `text` that the current font may lack. Call it for any text that comes from the user.
void request_glyphs(std::string_view text);

/// The height of the interface's text, in pixels.
float font_size(float scale);

}  // namespace minirt
