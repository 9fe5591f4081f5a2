#pragma once

#include <cstdint>
#include <istream>
#include <span>
#include <string>
#include <string_view>

#include "minirt/image/float_image.hpp"
#include "minirt/image/framebuffer.hpp"
#include "minirt/image/texture_image.hpp"

namespace minirt {

// A decoder takes a stream at its start, and throws `std::runtime_error` with a reason that begins "it". It leaves
// `has_transparency` to its caller.
TextureImage decode_bmp(std::istream& in);
TextureImage decode_exr(std::istream& in);
TextureImage decode_hdr(std::istream& in);
TextureImage decode_jpeg(std::istream& in);
TextureImage decode_png(std::istream& in);
TextureImage decode_ppm(std::istream& in);
TextureImage decode_tga(std::istream& in);
TextureImage decode_xpm(std::istream& in);

/// TGA has no signature, so this says whether the first 18 bytes make sense as its header.
bool is_tga(std::string_view start);

std::string encode_bmp(const Framebuffer& image);
std::string encode_jpeg(const Framebuffer& image);
std::string encode_png(const Framebuffer& image);
std::string encode_ppm(const Framebuffer& image);
std::string encode_exr(const FloatImage& image);
std::string encode_pfm(const FloatImage& image);

[[noreturn]] void reject_damaged(std::string_view detail);
[[noreturn]] inline void reject_truncated() { reject_damaged("it ends early"); }

/// For the size that a file's header claims, before anything is allocated.
void require_image_size(std::int64_t width, std::int64_t height);

inline void read_exactly(std::istream& in, void* out, std::size_t size) {
    if (!in.read(static_cast<char*>(out), static_cast<std::streamsize>(size))) reject_truncated();
}

constexpr Texel texel_of(unsigned red, unsigned green, unsigned blue, unsigned alpha = 255) {
    return alpha << 24 | red << 16 | green << 8 | blue;
}

/// A sample that runs from 0 to `from`, as the nearest that runs from 0 to `to`.
constexpr unsigned rescaled(std::uint64_t sample, std::uint64_t from, unsigned to) {
    return static_cast<unsigned>((sample * to + from / 2) / from);
}

struct Rgba16 {
    std::uint16_t red;
    std::uint16_t green;
    std::uint16_t blue;
    std::uint16_t alpha;
};

inline void store(TextureImage& image, std::size_t index, Texel texel) { image.texels[index] = texel; }

/// Sets one texel of a 16-bit image, and its place in the grey plane.
inline void store(TextureImage& image, std::size_t index, Rgba16 colour) {
    const auto narrow = [](unsigned sample) { return rescaled(sample, 65535, 255); };
    image.texels[index] = texel_of(narrow(colour.red), narrow(colour.green), narrow(colour.blue), narrow(colour.alpha));
    image.grey16[index] = (colour.red + colour.green + colour.blue + 1) / 3;
}

/// Writes three bytes a pixel to `out`: red, green, blue.
inline void pack_rgb(std::span<const Pixel> pixels, char* out) {
    for (const Pixel pixel : pixels) {
        *out++ = static_cast<char>(pixel >> 16);
        *out++ = static_cast<char>(pixel >> 8);
        *out++ = static_cast<char>(pixel);
    }
}

}  // namespace minirt
