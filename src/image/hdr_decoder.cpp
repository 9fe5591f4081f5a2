// Radiance's RGBE files, from Ward, "Real pixels", Graphics Gems II. stb_image reads them too, but takes a truncated
// file for a whole one, and needs a second copy of the image.
#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "image/codecs.hpp"
#include "image/linear.hpp"

namespace minirt {
namespace {

/// Red, green and blue, and the exponent that they share.
using Rgbe = std::array<std::uint8_t, 4>;

std::uint8_t read_byte(std::istream& in) {
    const int byte = in.rdbuf()->sbumpc();
    if (byte < 0) reject_truncated();
    return byte;
}

/// The header is lines of text, up to an empty one.
void check_header(std::istream& in) {
    for (std::string line; std::getline(in, line) && !line.empty() && line != "\r";) {
        if (line.starts_with("FORMAT=32-bit_rle_xyze")) throw std::runtime_error("it is in XYZ colour, not RGB");
    }
    if (!in) reject_truncated();
}

void read_runs(std::istream& in, std::span<Rgbe> row, int component) {
    while (!row.empty()) {
        const unsigned code = read_byte(in);
        const bool repeats = code > 128;
        const unsigned count = repeats ? code - 128 : code;
        if (count == 0 || count > row.size()) reject_damaged("a run does not fit its row");
        const std::uint8_t repeated = repeats ? read_byte(in) : 0;
        for (Rgbe& pixel : row.first(count)) pixel[component] = repeats ? repeated : read_byte(in);
        row = row.subspan(count);
    }
}

/// A row that begins with 2, 2 and its length has each component in turn, as runs. Any other is plain.
void read_row(std::istream& in, std::span<Rgbe> row) {
    read_exactly(in, row.data(), sizeof(Rgbe));
    const Rgbe first = row[0];
    if (row.size() < 8 || first[0] != 2 || first[1] != 2 || first[2] >= 128) {
        return read_exactly(in, row.data() + 1, row.size_bytes() - sizeof(Rgbe));
    }
    if (first[2] * 256U + first[3] != row.size()) reject_damaged("a row has the wrong length");
    for (int component = 0; component < 4; ++component) read_runs(in, row, component);
}

void store_linear(std::span<const Rgbe> row, float* out) {
    for (const Rgbe& pixel : row) {
        const float scale = pixel[3] == 0 ? 0 : std::ldexp(1.0F, pixel[3] - 136);
        for (int component = 0; component < 3; ++component) *out++ = float(pixel[component]) * scale;
    }
}

}  // namespace

TextureImage decode_hdr(std::istream& in) {
    check_header(in);
    std::string down;
    std::string across;
    std::int64_t width = 0;
    std::int64_t height = 0;
    in >> down >> height >> across >> width;
    TextureImage image = linear_texture(width, height);
    if ((down != "-Y" && down != "+Y") || across != "+X") throw std::runtime_error("it is stored turned or mirrored");
    while (read_byte(in) != '\n') {
    }
    std::vector<Rgbe> row(width);
    for (int y = 0; y < image.height; ++y) {
        read_row(in, row);
        store_linear(row, &image.linear[3 * image.index(0, down == "-Y" ? y : image.height - 1 - y)]);
    }
    derive_texels(image);
    return image;
}

}  // namespace minirt
