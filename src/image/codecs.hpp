#pragma once

#include <cstdint>
#include <istream>
#include <span>
#include <string>
#include <string_view>

#include "minirt/image/framebuffer.hpp"

namespace minirt {

// A decoder takes a stream at its start, and throws `std::runtime_error` with a reason that begins "it".
Framebuffer decode_bmp(std::istream& in);
Framebuffer decode_jpeg(std::istream& in);
Framebuffer decode_png(std::istream& in);
Framebuffer decode_ppm(std::istream& in);
Framebuffer decode_xpm(std::istream& in);

std::string encode_bmp(const Framebuffer& image);
std::string encode_jpeg(const Framebuffer& image);
std::string encode_png(const Framebuffer& image);
std::string encode_ppm(const Framebuffer& image);

[[noreturn]] void reject_damaged(std::string_view detail);

/// For the size that a file's header claims, before anything is allocated.
void require_image_size(std::int64_t width, std::int64_t height);

std::string whole_stream(std::istream& in);

constexpr Pixel pixel_of(unsigned red, unsigned green, unsigned blue) { return red << 16 | green << 8 | blue; }

/// Writes three bytes a pixel to `out`: red, green, blue.
inline void pack_rgb(std::span<const Pixel> pixels, char* out) {
    for (const Pixel pixel : pixels) {
        *out++ = static_cast<char>(pixel >> 16);
        *out++ = static_cast<char>(pixel >> 8);
        *out++ = static_cast<char>(pixel);
    }
}

}  // namespace minirt
