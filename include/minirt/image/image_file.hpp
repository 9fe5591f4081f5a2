#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "minirt/image/float_image.hpp"
#include "minirt/image/framebuffer.hpp"
#include "minirt/image/texture_image.hpp"

namespace minirt {

inline constexpr int max_image_side = 16384;

enum class ImageFormat : std::uint8_t { png, ppm, bmp, jpeg, exr, pfm };

/// For messages.
inline constexpr std::string_view output_extensions = ".png, .jpg, .bmp, .ppm, .exr or .pfm";

constexpr bool holds_floats(ImageFormat format) { return format == ImageFormat::exr || format == ImageFormat::pfm; }
constexpr bool holds_alpha(ImageFormat format) { return format == ImageFormat::png || format == ImageFormat::exr; }

/// The format that a file's extension names, in any case.
std::optional<ImageFormat> image_format_of(const std::filesystem::path& file);

/// The same for a file that is to be written. Throws `std::runtime_error` ("cannot write FILE: REASON").
ImageFormat output_format_of(const std::filesystem::path& file);

/// The bytes of an image file. A format that holds floats gets the linear values of the sRGB pixels.
std::string encode_image(const Framebuffer& image, ImageFormat format);

/// For a format that holds floats. PFM takes only the colour.
std::string encode_image(const FloatImage& image, ImageFormat format);

/// Writes atomically, in the format that the extension names.
/// Throws `std::runtime_error` ("cannot write FILE: REASON").
void write_image(const Framebuffer& image, const std::filesystem::path& file);

/// Reads PNG, JPEG, BMP, TGA, PPM, XPM, HDR or EXR, whatever the extension, turned upright as its Exif data asks. An
/// image over `max_image_side` is refused from its header. Throws `std::runtime_error` with the reason alone, not the
/// file's name.
TextureImage read_texture(const std::filesystem::path& file);

/// The same for the bytes of such a file.
TextureImage decode_texture(std::istream& in);

/// The same without alpha: the reverse of `write_image`.
Framebuffer read_image(const std::filesystem::path& file);

}  // namespace minirt
