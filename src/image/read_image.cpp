#include <SDL_image.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <system_error>

#include "image/image_header.hpp"
#include "minirt/image/image_file.hpp"

namespace minirt {
namespace {

using Surface = std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)>;

Surface owned(SDL_Surface* surface) {
    if (surface == nullptr) throw std::runtime_error(fmt::format("it is damaged ({})", SDL_GetError()));
    return {surface, SDL_FreeSurface};
}

Framebuffer decode_with_sdl(const std::filesystem::path& file) {
    static std::mutex decoders;  // SDL_image keeps state in globals.
    const std::scoped_lock lock(decoders);
    const Surface decoded = owned(IMG_Load_RW(SDL_RWFromFile(file.c_str(), "rb"), 1));
    const Surface rgb = owned(SDL_ConvertSurfaceFormat(decoded.get(), SDL_PIXELFORMAT_ARGB8888, 0));
    Framebuffer image(rgb->w, rgb->h);
    const std::span pixels(static_cast<const Pixel*>(rgb->pixels), image.pixels.size());
    std::ranges::transform(pixels, image.pixels.begin(), [](Pixel pixel) { return pixel & 0xFFFFFF; });
    return image;
}

}  // namespace

Framebuffer read_image(const std::filesystem::path& file) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) {
        throw std::runtime_error(error ? error.message() : "it is not a file");
    }
    std::ifstream in(file, std::ios::binary);
    if (!in) throw std::runtime_error(std::generic_category().message(errno));
    const ImageHeader header = read_image_header(in);
    if (header.width > max_image_side || header.height > max_image_side) {
        throw std::runtime_error(
            fmt::format("it is {}x{} pixels, and the limit is {} a side", header.width, header.height, max_image_side));
    }
    return decode_with_sdl(file);
}

}  // namespace minirt
