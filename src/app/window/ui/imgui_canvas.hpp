#pragma once

#include <SDL_render.h>

#include <memory>

struct ImDrawData;
struct ImDrawList;

namespace minirt {

/// Draws ImGui's triangles onto a surface, with SDL's software renderer.
class ImGuiCanvas {
  public:
    explicit ImGuiCanvas(const SDL_Surface& surface);

    /// False once the window has a new surface.
    bool is_on(const SDL_Surface& surface) const;

    void draw(const ImDrawData& lists) const;

  private:
    void draw(const ImDrawList& list) const;

    /// Shares the pixels. SDL frees the window's own surface without notice, and a renderer must not outlive its own.
    std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface_;
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_;
    SDL_Texture* font_;  ///< Belongs to the renderer.
};

}  // namespace minirt
