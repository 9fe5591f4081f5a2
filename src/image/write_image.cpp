#include <fmt/core.h>
#include <turbojpeg.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <memory>
#include <stdexcept>

#include "image/encoders.hpp"
#include "minirt/image/atomic_file.hpp"
#include "minirt/image/image_file.hpp"

namespace minirt {
namespace {

static_assert(std::endian::native == std::endian::little, "a pixel's bytes are taken to be blue, green, red, spare");

std::string encode_ppm(const Framebuffer& image) {
    std::string ppm = fmt::format("P6\n{} {}\n255\n", image.width, image.height);
    const std::size_t start = ppm.size();
    ppm.resize(start + 3 * image.pixels.size());
    pack_rgb(image.pixels, &ppm[start]);
    return ppm;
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

std::string encode_jpeg(const Framebuffer& image) {
    constexpr int quality = 92;
    const std::unique_ptr<void, int (*)(tjhandle)> compressor(tjInitCompress(), tjDestroy);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    const int status = tjCompress2(compressor.get(), reinterpret_cast<const unsigned char*>(image.pixels.data()),
                                   image.width, 0, image.height, TJPF_BGRX, &bytes, &size, TJSAMP_444, quality, 0);
    const std::unique_ptr<unsigned char, void (*)(unsigned char*)> owner(bytes, tjFree);
    if (status != 0) throw std::runtime_error(tjGetErrorStr2(compressor.get()));
    return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace

void pack_rgb(std::span<const Pixel> pixels, char* out) {
    for (const Pixel pixel : pixels) {
        *out++ = static_cast<char>(pixel >> 16);
        *out++ = static_cast<char>(pixel >> 8);
        *out++ = static_cast<char>(pixel);
    }
}

std::optional<ImageFormat> image_format_of(const std::filesystem::path& file) {
    std::string extension = file.extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
    if (extension == ".png") return ImageFormat::png;
    if (extension == ".ppm") return ImageFormat::ppm;
    if (extension == ".bmp") return ImageFormat::bmp;
    if (extension == ".jpg" || extension == ".jpeg") return ImageFormat::jpeg;
    return std::nullopt;
}

std::string encode_image(const Framebuffer& image, ImageFormat format) {
    switch (format) {
        case ImageFormat::ppm:
            return encode_ppm(image);
        case ImageFormat::bmp:
            return encode_bmp(image);
        case ImageFormat::jpeg:
            return encode_jpeg(image);
        case ImageFormat::png:
            break;
    }
    return encode_png(image);
}

void write_image(const Framebuffer& image, const std::filesystem::path& file) {
    const auto format = image_format_of(file);
    if (!format) {
        throw std::runtime_error(
            fmt::format("cannot write {}: the name must end in .png, .ppm, .bmp or .jpg", file.string()));
    }
    write_atomically(file, encode_image(image, *format));
}

}  // namespace minirt
