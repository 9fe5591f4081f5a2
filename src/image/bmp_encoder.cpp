#include <SDL_surface.h>
#include <SDL_thread.h>

#include <memory>
#include <stdexcept>

#include "image/codecs.hpp"

namespace minirt {

std::string encode_bmp(const Framebuffer& image) {
    // SDL only reads the pixels, but has no constant surface. It writes 24 bits for each.
    const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface(
        SDL_CreateRGBSurfaceWithFormatFrom(const_cast<Pixel*>(image.pixels.data()), image.width, image.height, 32,
                                           4 * image.width, SDL_PIXELFORMAT_RGB888),
        SDL_FreeSurface);
    constexpr int header = 54;
    std::string bmp(header + (3 * image.width + 3) / 4 * 4 * image.height, 0);
    if (!surface || SDL_SaveBMP_RW(surface.get(), SDL_RWFromMem(bmp.data(), bmp.size()), 1) != 0)
        throw std::runtime_error(SDL_GetError());
    SDL_TLSCleanup();  // SDL gives each thread a buffer for errors, and frees only those of its own threads.
    return bmp;
}

}  // namespace minirt
