// Truevision TGA, which models often have for their textures: grey, true colour or a palette, plain or in runs.
// stb_image, which reads it, is not on conda-forge.

#include <algorithm>
#include <iterator>
#include <vector>

#include "image/codecs.hpp"

namespace minirt {
namespace {

struct TgaHeader {
    static constexpr std::size_t size = 18;
    enum Kind { indexed = 1, true_colour = 2, grey = 3 };

    std::string_view bytes;

    unsigned byte(std::size_t at) const { return static_cast<unsigned char>(bytes[at]); }
    unsigned word(std::size_t at) const { return byte(at) | byte(at + 1) << 8; }

    unsigned name_length() const { return byte(0); }
    unsigned palette_count() const { return byte(1); }
    unsigned kind() const { return byte(2) & ~8U; }
    bool has_runs() const { return (byte(2) & 8U) != 0; }
    unsigned first_index() const { return word(3); }
    unsigned palette_length() const { return palette_count() * word(5); }
    unsigned palette_bits() const { return byte(7); }
    int width() const { return static_cast<int>(word(12)); }
    int height() const { return static_cast<int>(word(14)); }
    unsigned pixel_bits() const { return byte(16); }
    bool starts_at_right() const { return (byte(17) & 0x10U) != 0; }
    bool starts_at_top() const { return (byte(17) & 0x20U) != 0; }
};

bool is_tga_colour_depth(unsigned bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; }

/// Takes a little-endian number off the front.
std::uint32_t take_tga_value(std::string_view& rest, unsigned bits) {
    const std::size_t count = (bits + 7) / 8;
    if (rest.size() < count) reject_truncated();
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < count; ++i) value |= std::uint32_t{static_cast<unsigned char>(rest[i])} << 8 * i;
    rest.remove_prefix(count);
    return value;
}

/// The top bit of 16 is left out: programs disagree on what it means.
Texel tga_colour(std::uint32_t value, unsigned bits) {
    if (bits >= 24) return bits == 32 ? value : value | opaque_alpha;
    const auto channel = [&](int shift) { return rescaled(value >> shift & 31U, 31, 255); };
    return texel_of(channel(10), channel(5), channel(0));
}

Texel take_tga_texel(std::string_view& rest, const TgaHeader& header, const std::vector<Texel>& palette) {
    const std::uint32_t value = take_tga_value(rest, header.pixel_bits());
    if (header.kind() == TgaHeader::true_colour) return tga_colour(value, header.pixel_bits());
    if (header.kind() == TgaHeader::grey)
        return texel_of(value & 255, value & 255, value & 255, header.pixel_bits() == 16 ? value >> 8 : 255);
    if (value - header.first_index() >= palette.size()) reject_damaged("a pixel is not in its palette");
    return palette[value - header.first_index()];
}

/// In the file's order.
void read_tga_texels(std::string_view rest, const TgaHeader& header, const std::vector<Texel>& palette,
                     std::span<Texel> texels) {
    while (!texels.empty()) {
        const unsigned packet = header.has_runs() ? take_tga_value(rest, 8) : 127;
        const std::span<Texel> run = texels.first(std::min<std::size_t>((packet & 127U) + 1, texels.size()));
        if (packet > 127) {
            std::ranges::fill(run, take_tga_texel(rest, header, palette));
        } else {
            for (Texel& texel : run) texel = take_tga_texel(rest, header, palette);
        }
        texels = texels.subspan(run.size());
    }
}

}  // namespace

bool is_tga(std::string_view start) {
    const TgaHeader header{start};
    if (start.size() < TgaHeader::size || header.width() == 0 || header.height() == 0) return false;
    if (header.palette_count() > 1 || (header.palette_count() == 1 && !is_tga_colour_depth(header.palette_bits())))
        return false;
    if (header.kind() == TgaHeader::true_colour) return is_tga_colour_depth(header.pixel_bits());
    return (header.pixel_bits() == 8 || header.pixel_bits() == 16) &&
           (header.kind() == TgaHeader::grey || (header.kind() == TgaHeader::indexed && header.palette_count() == 1));
}

TextureImage decode_tga(std::istream& in) {
    const std::string bytes(std::istreambuf_iterator<char>(in), {});
    if (!is_tga(bytes)) reject_damaged("its header is wrong");
    const TgaHeader header{bytes};
    require_image_size(header.width(), header.height());
    std::string_view rest = header.bytes.substr(std::min(TgaHeader::size + header.name_length(), bytes.size()));
    std::vector<Texel> palette(header.palette_length());
    for (Texel& colour : palette)
        colour = tga_colour(take_tga_value(rest, header.palette_bits()), header.palette_bits());

    constexpr std::size_t most_pixels_a_byte = 64;  // A run of 128 takes two.
    if (rest.size() < std::size_t(header.width()) * header.height() / (header.has_runs() ? most_pixels_a_byte : 1))
        reject_truncated();
    TextureImage image(header.width(), header.height());
    read_tga_texels(rest, header, palette, image.texels);
    // Reversing them all turns the picture both ways.
    if (!header.starts_at_top()) std::ranges::reverse(image.texels);
    if (header.starts_at_top() == header.starts_at_right()) {
        for (int y = 0; y < header.height(); ++y) std::ranges::reverse(image.row(y));
    }
    return image;
}

}  // namespace minirt
