// Netpbm's colour and grey formats, in text (P3, P2) and in bytes (P6, P5), up to 16 bits a sample.
#include <fmt/format.h>

#include <limits>

#include "image/codecs.hpp"

namespace minirt {
namespace {

std::int64_t read_decimal(std::istream& in) {
    while ((in >> std::ws).peek() == '#') in.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    std::int64_t value = -1;
    return in >> value ? value : -1;
}

struct PpmSamples {
    std::istream& in;
    bool text;
    std::int64_t most;

    /// From 0 to `scale`.
    std::uint16_t next(unsigned scale) const {
        std::int64_t value = text ? read_decimal(in) : in.rdbuf()->sbumpc();
        if (!text && most > 255) {
            const int low = in.rdbuf()->sbumpc();
            value = low < 0 ? low : 256 * value + low;
        }
        if (value < 0 || value > most) reject_damaged("a sample is missing or out of range");
        return most == scale ? value : rescaled(value, most, scale);
    }
};

}  // namespace

TextureImage decode_ppm(std::istream& in) {
    const int kind = in.ignore().get();
    const std::int64_t width = read_decimal(in);
    const std::int64_t height = read_decimal(in);
    require_image_size(width, height);
    const PpmSamples samples{in, kind <= '3', read_decimal(in)};
    if (samples.most < 1 || samples.most > 65535) reject_damaged("no largest value in its header");
    in.get();

    const bool grey = kind == '2' || kind == '5';
    const bool deep = samples.most > 255;
    const unsigned scale = deep ? 65535 : 255;
    TextureImage image(width, height, deep ? TextureImage::Depth::bits16 : TextureImage::Depth::bits8);
    for (std::size_t index = 0; index < image.texels.size(); ++index) {
        const std::uint16_t red = samples.next(scale);
        const std::uint16_t green = grey ? red : samples.next(scale);
        const std::uint16_t blue = grey ? red : samples.next(scale);
        if (deep) {
            store(image, index, {red, green, blue, 65535});
        } else {
            image.texels[index] = texel_of(red, green, blue);
        }
    }
    return image;
}

std::string encode_ppm(const Framebuffer& image) {
    std::string ppm = fmt::format("P6\n{} {}\n255\n", image.width, image.height);
    const std::size_t start = ppm.size();
    ppm.resize(start + 3 * image.pixels.size());
    pack_rgb(image.pixels, &ppm[start]);
    return ppm;
}

}  // namespace minirt
