#pragma once

#include <SDL.h>

#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>

#include "minirt/image/framebuffer.hpp"
#include "minirt/scene/scene.hpp"

namespace minirt {

/// SDL's video, for as long as this lives. Throws `std::runtime_error` when there is no display.
class Video {
  public:
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_Quit(); }
};

/// The window. The picture is made by the CPU, so it goes straight to the window's surface with no GPU in between.
class Screen {
  public:
    /// `size` is in the window system's units, and is capped to the display.
    /// Without one, the window is as large to the eye as 1280x720 on an ordinary display.
    explicit Screen(std::optional<Resolution> size);

    SDL_Window* window() const { return window_.get(); }

    /// Valid until the next events are read.
    SDL_Surface& surface() const;

    /// In real pixels.
    glm::ivec2 size() const { return {surface().w, surface().h}; }

    /// Real pixels to one unit of the mouse's position.
    double density() const;

    /// How much larger than on an ordinary display text has to be.
    float text_scale() const;

    void set_title(const std::string& title) const;
    void set_full_screen(bool on);

    /// Fills the surface with `picture`, stretched if it is of another size.
    void draw(const Framebuffer& picture) const;
    void present() const { SDL_UpdateWindowSurface(window()); }

  private:
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_;
    bool full_screen_ = false;
};

}  // namespace minirt
