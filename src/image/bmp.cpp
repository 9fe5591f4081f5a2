#include <SDL_surface.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "image/codecs.hpp"

namespace minirt {
namespace {

using OwnedSurface = std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)>;

OwnedSurface owned(SDL_Surface* surface) {
    if (surface == nullptr) reject_damaged(SDL_GetError());
    return {surface, SDL_FreeSurface};
}

std::int64_t read_little_endian(std::istream& in, int bytes) {
    std::int32_t value = 0;
    in.read(reinterpret_cast<char*>(&value), bytes);
    return value;
}

}  // namespace

TextureImage decode_bmp(std::istream& in) {
    constexpr int os2_header = 12;
    const int field = read_little_endian(in.seekg(14), 4) == os2_header ? 2 : 4;
    const std::int64_t width = read_little_endian(in, field);
    require_image_size(width, std::abs(read_little_endian(in, field)));  // Negative: the top row is first.

    const std::string bytes = whole_stream(in);
    const OwnedSurface decoded = owned(SDL_LoadBMP_RW(SDL_RWFromConstMem(bytes.data(), bytes.size()), 1));
    const OwnedSurface argb = owned(SDL_ConvertSurfaceFormat(decoded.get(), SDL_PIXELFORMAT_ARGB8888, 0));
    TextureImage image(argb->w, argb->h);
    std::copy_n(static_cast<const Texel*>(argb->pixels), image.texels.size(), image.texels.begin());
    return image;
}

std::string encode_bmp(const Framebuffer& image) {
    // SDL only reads the pixels, but has no constant surface. It writes 24 bits for each.
    const OwnedSurface surface =
        owned(SDL_CreateRGBSurfaceWithFormatFrom(const_cast<Pixel*>(image.pixels.data()), image.width, image.height, 32,
                                                 4 * image.width, SDL_PIXELFORMAT_RGB888));
    constexpr int header = 54;
    std::string bmp(header + (3 * image.width + 3) / 4 * 4 * image.height, 0);
    if (SDL_SaveBMP_RW(surface.get(), SDL_RWFromMem(bmp.data(), bmp.size()), 1) != 0)
        throw std::runtime_error(SDL_GetError());
    return bmp;
}

}  // namespace minirt
