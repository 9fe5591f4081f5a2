#pragma once

#include <SDL_events.h>

#include <glm/vec2.hpp>
#include <optional>

#include "app/window/platform/screen.hpp"
#include "app/window/ui/imgui_canvas.hpp"

namespace minirt {

/// Dear ImGui on the window's surface, in real pixels. Whatever differs between its versions is in here.
class ImGuiBackend {
  public:
    explicit ImGuiBackend(const Screen& screen);
    ImGuiBackend(const ImGuiBackend&) = delete;
    ImGuiBackend& operator=(const ImGuiBackend&) = delete;
    ~ImGuiBackend();

    void feed(const SDL_Event& event);

    glm::ivec2 size() const { return screen_.size(); }

    /// Where the mouse was at the last event.
    glm::dvec2 pointer() const { return pointer_; }

    void begin_frame();

    /// Call when the font atlas has changed.
    void reload_fonts() { canvas_.reset(); }

    /// Draws the last frame over what is on the surface.
    void draw();

  private:
    const Screen& screen_;
    std::optional<ImGuiCanvas> canvas_;
    glm::dvec2 pointer_{-1};
    bool left_down_ = false;
    int modifiers_ = 0;
};

}  // namespace minirt
