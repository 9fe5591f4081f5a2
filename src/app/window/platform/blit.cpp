#include "app/window/platform/blit.hpp"

#include <SDL_render.h>

#include <new>

namespace minirt {

Surface surface_over(Framebuffer& picture) {
    SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(picture.pixels.data(), picture.width, picture.height, 32,
                                                              picture.width * 4, SDL_PIXELFORMAT_RGB888);
    if (surface == nullptr) throw std::bad_alloc();
    return {surface, SDL_FreeSurface};
}

void blit(const Framebuffer& picture, SDL_Surface& target, SDL_Rect area, Filter filter) {
    // SDL only reads the pixels, but has no constant surface.
    const Surface source = surface_over(const_cast<Framebuffer&>(picture));
    const bool interpolates = filter == Filter::bilinear && (picture.width != area.w || picture.height != area.h);
    // It cannot interpolate into another pixel format, or past the target's edge.
    if (interpolates && SDL_SoftStretchLinear(source.get(), nullptr, &target, &area) == 0) return;
    SDL_BlitScaled(source.get(), nullptr, &target, &area);
}

void draw_lines(std::span<const ScreenLine> lines, SDL_Surface& target) {
    if (lines.empty()) return;
    const std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer(SDL_CreateSoftwareRenderer(&target),
                                                                                 SDL_DestroyRenderer);
    const auto stroke = [&](const ScreenLine& line, Pixel colour, int width) {
        const glm::vec2 way = line.to - line.from;
        const glm::vec2 across = std::abs(way.x) > std::abs(way.y) ? glm::vec2(0, 1) : glm::vec2(1, 0);
        SDL_SetRenderDrawColor(renderer.get(), colour >> 16 & 255, colour >> 8 & 255, colour & 255, SDL_ALPHA_OPAQUE);
        for (int n = -width / 2; n < width - width / 2; ++n) {
            const glm::vec2 from = line.from + across * static_cast<float>(n);
            SDL_RenderDrawLineF(renderer.get(), from.x, from.y, from.x + way.x, from.y + way.y);
        }
    };
    for (const ScreenLine& line : lines) {
        if (line.width > 1) stroke(line, 0, line.width + 2);
        stroke(line, line.colour, line.width);
    }
    SDL_RenderFlush(renderer.get());
}

}  // namespace minirt
