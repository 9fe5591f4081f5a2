#pragma once

#include <SDL.h>

#include <glm/vec2.hpp>
#include <optional>
#include <string>

#include "app/window/platform/blit.hpp"
#include "minirt/scene/scene.hpp"

namespace minirt {

/// Throws `std::runtime_error` when there is no display.
void start_video();

/// The window. The picture is made by the CPU, so it goes straight to the window's surface with no GPU in between.
///
/// It is left open for the end of the process to close. SDL wakes its loop by messages on a second X11 connection, and
/// if the server gets to one of them after the window is gone, Xlib ends the program with an error.
class Screen {
  public:
    /// `size` is in the window system's units, and is capped to the display.
    /// Without one, the window is as large to the eye as 1280x720 on an ordinary display.
    explicit Screen(std::optional<Resolution> size);

    SDL_Window* window() const { return window_; }

    /// Valid until the next events are read.
    SDL_Surface& surface() const;

    /// In real pixels.
    glm::ivec2 size() const { return {surface().w, surface().h}; }

    /// Real pixels to one unit of the mouse's position.
    double density() const;

    /// How much larger than on an ordinary display text has to be.
    float text_scale() const;

    /// Where the pointer is, in real pixels, when another program has just dropped something there.
    glm::dvec2 drop_point() const;

    /// As at the start: capped to the display, and in its middle.
    void resize(const Resolution& size, double scale = 1) const;

    void set_title(const std::string& title) const;
    void set_full_screen(bool on);

    /// Fills the top left `area` of the surface with `picture`, which stands for one of `full_size`. If that is not the
    /// area's shape, it is scaled to the area's width and centred, as the camera's horizontal field of view requires.
    void draw(const Framebuffer& picture, glm::ivec2 full_size, glm::ivec2 area, Filter filter) const;
    void present() const { SDL_UpdateWindowSurface(window()); }

  private:
    SDL_Window* window_;
    std::optional<float> desktop_dpi_;
    bool full_screen_ = false;
};

}  // namespace minirt
