#include "minirt/image/image_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <system_error>

#include "image/codecs.hpp"
#include "image/linear.hpp"
#include "minirt/image/atomic_file.hpp"

namespace minirt {

static_assert(std::endian::native == std::endian::little, "the codecs take a pixel's bytes as blue, green, red, alpha");

void reject_damaged(std::string_view detail) { throw std::runtime_error(fmt::format("it is damaged ({})", detail)); }

void require_image_size(std::int64_t width, std::int64_t height) {
    if (width <= 0 || height <= 0) reject_damaged("no size in its header");
    if (width <= max_image_side && height <= max_image_side) return;
    throw std::runtime_error(
        fmt::format("it is {}x{} pixels, and the limit is {} a side", width, height, max_image_side));
}

std::optional<ImageFormat> image_format_of(const std::filesystem::path& file) {
    std::string extension = file.extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
    if (extension == ".png") return ImageFormat::png;
    if (extension == ".ppm") return ImageFormat::ppm;
    if (extension == ".bmp") return ImageFormat::bmp;
    if (extension == ".jpg" || extension == ".jpeg") return ImageFormat::jpeg;
    if (extension == ".exr") return ImageFormat::exr;
    if (extension == ".pfm") return ImageFormat::pfm;
    return std::nullopt;
}

ImageFormat output_format_of(const std::filesystem::path& file) {
    if (const std::optional<ImageFormat> format = image_format_of(file)) return *format;
    throw std::runtime_error(fmt::format("cannot write {}: the name must end in {}", file.string(), output_extensions));
}

std::string encode_image(const FloatImage& image, ImageFormat format) {
    return format == ImageFormat::pfm ? encode_pfm(image) : encode_exr(image);
}

std::string encode_image(const Framebuffer& image, ImageFormat format) {
    switch (format) {
        case ImageFormat::ppm:
            return encode_ppm(image);
        case ImageFormat::bmp:
            return encode_bmp(image);
        case ImageFormat::jpeg:
            return encode_jpeg(image);
        case ImageFormat::exr:
        case ImageFormat::pfm:
            return encode_image(to_linear(image), format);
        case ImageFormat::png:
            break;
    }
    return encode_png(image);
}

void write_image(const Framebuffer& image, const std::filesystem::path& file) {
    write_atomically(file, encode_image(image, output_format_of(file)));
}

namespace {

std::ifstream open_image(const std::filesystem::path& file) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) {
        throw std::runtime_error(error ? error.message() : "it is not a file");
    }
    std::ifstream in(file, std::ios::binary);
    if (!in) throw std::runtime_error(std::generic_category().message(errno));
    return in;
}

TextureImage decode(std::istream& in) {
    std::string start(18, 0);
    in.read(start.data(), std::ssize(start)).clear();
    in.seekg(0);
    if (start.starts_with("\x89PNG")) return decode_png(in);
    if (start.starts_with("\xFF\xD8")) return decode_jpeg(in);
    if (start.starts_with("BM")) return decode_bmp(in);
    if (start.starts_with("#?")) return decode_hdr(in);
    if (start.starts_with("v/1\x01")) return decode_exr(in);
    if (start[0] == 'P' && std::string_view("2356").find(start[1]) != std::string_view::npos) return decode_ppm(in);
    if (start.find("XPM") != std::string::npos) return decode_xpm(in);
    if (is_tga(start)) return decode_tga(in);
    throw std::runtime_error("it is not a PNG, JPEG, BMP, TGA, PPM, XPM, HDR or EXR image");
}

}  // namespace

TextureImage read_texture(const std::filesystem::path& file) {
    std::ifstream in = open_image(file);
    return decode_texture(in);
}

TextureImage decode_texture(std::istream& in) {
    TextureImage image = decode(in);
    image.has_transparency =
        std::reduce(image.texels.begin(), image.texels.end(), opaque_alpha, std::bit_and()) != opaque_alpha;
    return image;
}

Framebuffer read_image(const std::filesystem::path& file) {
    const TextureImage texture = read_texture(file);
    Framebuffer image(texture.width, texture.height);
    std::ranges::transform(texture.texels, image.pixels.begin(), [](Texel texel) { return texel & ~opaque_alpha; });
    return image;
}

}  // namespace minirt
