#include "app/window/platform/blit.hpp"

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

}  // namespace minirt
