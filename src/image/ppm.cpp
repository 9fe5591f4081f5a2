// Netpbm's colour and grey formats, in text (P3, P2) and in bytes (P6, P5), up to 16 bits a sample.
#include <fmt/core.h>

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

    /// From 0 to 255.
    unsigned next() const {
        std::int64_t value = text ? read_decimal(in) : in.rdbuf()->sbumpc();
        if (!text && most > 255) {
            const int low = in.rdbuf()->sbumpc();
            value = low < 0 ? low : 256 * value + low;
        }
        if (value < 0 || value > most) reject_damaged("a sample is missing or out of range");
        return most == 255 ? value : (255 * value + most / 2) / most;
    }
};

}  // namespace

Framebuffer decode_ppm(std::istream& in) {
    const int kind = in.ignore().get();
    const std::int64_t width = read_decimal(in);
    const std::int64_t height = read_decimal(in);
    require_image_size(width, height);
    const PpmSamples samples{in, kind <= '3', read_decimal(in)};
    if (samples.most < 1 || samples.most > 65535) reject_damaged("no largest value in its header");
    in.get();

    const bool grey = kind == '2' || kind == '5';
    Framebuffer image(width, height);
    for (Pixel& pixel : image.pixels) {
        const unsigned red = samples.next();
        const unsigned green = grey ? red : samples.next();
        pixel = pixel_of(red, green, grey ? red : samples.next());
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
