#include "image/image_header.hpp"

#include <cstdlib>
#include <limits>
#include <stdexcept>
#include <string>

namespace minirt {
namespace {

using Kind = ImageHeader::Kind;

constexpr std::streamsize any_length = std::numeric_limits<std::streamsize>::max();

std::uint32_t read_big_endian(std::istream& in, int bytes) {
    std::uint32_t value = 0;
    for (int i = 0; i < bytes; ++i) value = value << 8 | static_cast<std::uint8_t>(in.get());
    return value;
}

std::int32_t read_little_endian(std::istream& in, int bytes) {
    std::int32_t value = 0;
    in.read(reinterpret_cast<char*>(&value), bytes);
    return value;
}

std::int64_t read_decimal(std::istream& in) {
    while ((in >> std::ws).peek() == '#') in.ignore(any_length, '\n');
    std::int64_t value = 0;
    in >> value;
    return value;
}

ImageHeader bmp_header(std::istream& in) {
    constexpr int os2_header = 12;
    const int bytes = read_little_endian(in.seekg(14), 4) == os2_header ? 2 : 4;
    const std::int64_t width = read_little_endian(in, bytes);
    return {Kind::bmp, width, std::abs(std::int64_t{read_little_endian(in, bytes)})};  // Negative: top row first.
}

/// Steps over the segments to a "start of frame": markers C0 to CF, but for three that are tables.
ImageHeader jpeg_header(std::istream& in) {
    for (in.seekg(2); in.ignore(any_length, 0xFF).good();) {
        if (in.peek() == 0xFF) continue;
        const int marker = in.get();
        const std::streamsize length = read_big_endian(in, 2);
        if (marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) break;
        in.ignore(length - 2);
    }
    const std::int64_t height = read_big_endian(in.ignore(), 2);
    return {Kind::jpeg, read_big_endian(in, 2), height};
}

ImageHeader header_by_signature(std::istream& in, std::string_view start) {
    if (start.starts_with("\x89PNG")) return {Kind::png, read_big_endian(in.seekg(16), 4), read_big_endian(in, 4)};
    if (start.starts_with("\xFF\xD8")) return jpeg_header(in);
    if (start.starts_with("BM")) return bmp_header(in);
    if (start[0] == 'P' && start[1] >= '1' && start[1] <= '6') {
        return {Kind::ppm, read_decimal(in.seekg(2)), read_decimal(in)};
    }
    if (start.find("XPM") != std::string_view::npos) {
        return {Kind::xpm, read_decimal(in.seekg(0).ignore(any_length, '"')), read_decimal(in)};
    }
    throw std::runtime_error("it is not a PNG, JPEG, BMP, PPM or XPM image");
}

}  // namespace

ImageHeader read_image_header(std::istream& in) {
    std::string start(16, 0);
    in.read(start.data(), std::ssize(start));
    in.clear();
    const ImageHeader header = header_by_signature(in, start);
    if (!in || header.width <= 0 || header.height <= 0) throw std::runtime_error("its header is damaged");
    return header;
}

}  // namespace minirt
