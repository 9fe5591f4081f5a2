#pragma once

#include <cstdint>
#include <istream>

namespace minirt {

struct ImageHeader {
    enum class Kind : std::uint8_t { png, jpeg, bmp, ppm, xpm };

    Kind kind;
    std::int64_t width;
    std::int64_t height;
};

/// What a file says of itself before its pixels. The decoders offer no way to ask without allocating the image.
/// Throws `std::runtime_error` for any other kind of file.
ImageHeader read_image_header(std::istream& in);

}  // namespace minirt
