#include <SDL_surface.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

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

Framebuffer decode_bmp(std::istream& in) {
    constexpr int os2_header = 12;
    const int field = read_little_endian(in.seekg(14), 4) == os2_header ? 2 : 4;
    const std::int64_t width = read_little_endian(in, field);
    require_image_size(width, std::abs(read_little_endian(in, field)));  // Negative: the top row is first.

    const std::string bytes = whole_stream(in);
    const OwnedSurface decoded = owned(SDL_LoadBMP_RW(SDL_RWFromConstMem(bytes.data(), bytes.size()), 1));
    const OwnedSurface argb = owned(SDL_ConvertSurfaceFormat(decoded.get(), SDL_PIXELFORMAT_ARGB8888, 0));
    Framebuffer image(argb->w, argb->h);
    const std::span pixels(static_cast<const Pixel*>(argb->pixels), image.pixels.size());
    std::ranges::transform(pixels, image.pixels.begin(), [](Pixel pixel) { return pixel & 0xFFFFFF; });
    return image;
}

/// 24 bits a pixel, bottom row first, each row padded to four bytes.
std::string encode_bmp(const Framebuffer& image) {
    constexpr std::uint32_t header = 54;
    constexpr std::uint32_t info_header = 40;
    constexpr std::uint32_t one_plane_of_24_bits = 1 | 24 << 16;
    const std::uint32_t width = image.width;
    const std::uint32_t height = image.height;
    const std::uint32_t pitch = (3 * width + 3) / 4 * 4;
    std::string bmp = "BM";
    for (const std::uint32_t field :
         {header + pitch * height, 0U, header, info_header, width, height, one_plane_of_24_bits}) {
        bmp.append(reinterpret_cast<const char*>(&field), sizeof field);
    }
    bmp.resize(header + pitch * height);
    for (int y = 0; y < image.height; ++y) {
        char* out = &bmp[header + pitch * (height - 1 - y)];
        for (const Pixel& pixel : image.row(y)) out = std::copy_n(reinterpret_cast<const char*>(&pixel), 3, out);
    }
    return bmp;
}

}  // namespace minirt
