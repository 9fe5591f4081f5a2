// Windows and OS/2 bitmaps: palettes, run-length coding and any bit fields. SDL's reader refuses bit fields that match
// none of its own pixel formats and needs two more copies of the image; stb_image's has no run-length coding.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "image/codecs.hpp"

namespace minirt {
namespace {

enum class Compression : std::uint32_t { none = 0, rle8 = 1, rle4 = 2, bit_fields = 3, alpha_bit_fields = 6 };

/// Little-endian, of up to four bytes.
std::uint32_t read_number(std::istream& in, int bytes) {
    std::uint32_t value = 0;
    read_exactly(in, &value, bytes);
    return value;
}

/// One channel's bits in a pixel.
struct BitField {
    std::uint32_t mask = 0;

    unsigned level(std::uint32_t pixel) const {
        if (mask == 0) return 0;
        const int shift = std::countr_zero(mask);
        const std::uint32_t sample = (pixel & mask) >> shift;
        return mask >> shift == 255 ? sample : rescaled(sample, mask >> shift, 255);
    }
};

class BmpReader {
  public:
    explicit BmpReader(std::istream& in) : in_(in) {}

    TextureImage read() {
        const std::uint32_t pixels_start = read_number(in_.seekg(10), 4);
        read_header();
        bits_ <= 8 ? read_palette(pixels_start) : read_bit_fields();
        in_.seekg(pixels_start);
        is_run_length_coded() ? read_runs() : read_rows();
        // Some writers declare an alpha channel and leave it zero.
        if (std::ranges::none_of(image_.texels, [](Texel texel) { return (texel & opaque_alpha) != 0; })) {
            for (Texel& texel : image_.texels) texel |= opaque_alpha;
        }
        return std::move(image_);
    }

  private:
    static constexpr std::int64_t header_start = 14;
    static constexpr std::uint32_t core_header = 12;  ///< The sizes of the header's versions.
    static constexpr std::uint32_t info_header = 40;
    static constexpr std::uint32_t alpha_header = 56;

    bool is_run_length_coded() const { return compression_ == Compression::rle8 || compression_ == Compression::rle4; }
    bool has_bit_fields() const {
        return compression_ == Compression::bit_fields || compression_ == Compression::alpha_bit_fields;
    }
    std::span<Texel> row(int number) { return image_.row(top_down_ ? number : image_.height - 1 - number); }

    void read_header() {
        header_size_ = read_number(in_, 4);
        const int field = header_size_ == core_header ? 2 : 4;
        const std::int64_t width = static_cast<std::int32_t>(read_number(in_, field));
        const std::int64_t height = static_cast<std::int32_t>(read_number(in_, field));
        require_image_size(width, std::abs(height));
        top_down_ = height < 0;
        bits_ = read_number(in_.ignore(2), 2);
        if (header_size_ >= info_header) compression_ = static_cast<Compression>(read_number(in_, 4));
        require_known_coding();
        image_ = TextureImage(int(width), int(std::abs(height)));
    }

    void require_known_coding() const {
        if (bits_ != 24 && (bits_ > 32 || !std::has_single_bit(bits_))) reject_damaged("no colour depth in its header");
        if (compression_ == Compression::none || (has_bit_fields() && bits_ >= 16)) return;
        if (is_run_length_coded() && bits_ == (compression_ == Compression::rle8 ? 8 : 4)) return;
        throw std::runtime_error("it is a BMP with a kind of compression that cannot be read");
    }

    /// It lies between the header and the pixels. Colours that it lacks are black.
    void read_palette(std::int64_t end) {
        const int entry = header_size_ == core_header ? 3 : 4;
        const std::int64_t start = header_start + header_size_;
        const std::int64_t count = std::min<std::int64_t>((end - start) / entry, 1 << bits_);
        if (count <= 0) reject_damaged("no palette");
        in_.seekg(start);
        palette_.fill(opaque_alpha);
        for (int i = 0; i < count; ++i) palette_[i] |= read_number(in_, entry);
    }

    void read_bit_fields() {
        fields_ = bits_ == 16 ? Fields{{{0x7C00}, {0x3E0}, {0x1F}, {}}} : Fields{{{0xFF0000}, {0xFF00}, {0xFF}, {}}};
        if (!has_bit_fields()) return;
        in_.seekg(header_start + info_header);
        const bool has_alpha = header_size_ >= alpha_header || compression_ == Compression::alpha_bit_fields;
        for (int i = 0; i < (has_alpha ? 4 : 3); ++i) fields_[i].mask = read_number(in_, 4);
    }

    /// Of packed palette indices, the leftmost is in the highest bits.
    Texel palette_colour(const std::uint8_t* bytes, unsigned x) const {
        const unsigned bit = x * bits_;
        return palette_[bytes[bit / 8] >> (8 - bits_ - bit % 8) & ((1U << bits_) - 1)];
    }

    /// Reads four bytes, whatever the pixel's size.
    Texel direct_colour(const std::uint8_t* bytes, unsigned x) const {
        std::uint32_t pixel = 0;
        std::memcpy(&pixel, bytes + x * (bits_ / 8), sizeof pixel);
        if (bits_ >= 24 && !has_bit_fields()) return pixel | opaque_alpha;
        pixel &= ~0U >> (32 - bits_);
        return texel_of(fields_[0].level(pixel), fields_[1].level(pixel), fields_[2].level(pixel),
                        fields_[3].level(pixel));
    }

    void read_rows() {
        const std::size_t size = (image_.width * bits_ + 7) / 8;
        std::vector<std::uint8_t> bytes(size + sizeof(std::uint32_t));
        const std::streampos start = in_.tellg();
        const auto left = static_cast<std::size_t>(in_.seekg(0, std::ios::end).tellg() - start);
        if (size % 4 != 0 && image_.height > 1 && left == size * image_.height)
            reject_damaged("its rows are not padded to a multiple of 4 bytes");
        in_.seekg(start);
        for (int y = 0; y < image_.height; ++y) {
            read_exactly(in_, bytes.data(), size);
            in_.ignore(std::streamsize(-size % 4));  // Rows start on multiples of four bytes.
            const std::span<Texel> out = row(y);
            for (unsigned x = 0; x < out.size(); ++x) {
                out[x] = bits_ <= 8 ? palette_colour(bytes.data(), x) : direct_colour(bytes.data(), x);
            }
        }
    }

    /// Pairs of bytes: a count and the indices to repeat, or zero and a code. Skipped pixels take the first colour.
    void read_runs() {
        enum Code : std::uint8_t { end_of_row, end_of_image, skip };  // Any other is a count of indices that follow.
        std::ranges::fill(image_.texels, palette_[0]);
        std::array<std::uint8_t, 256> bytes{};
        for (std::int64_t x = 0, y = 0; y < image_.height;) {
            const auto put = [&](Texel colour) {
                if (x < image_.width) row(int(y))[x++] = colour;
            };
            const unsigned count = read_number(in_, 1);
            const std::uint8_t code = read_number(in_, 1);
            if (count > 0) {
                for (unsigned i = 0; i < count; ++i) put(palette_colour(&code, i % (8 / bits_)));
            } else if (code == end_of_image) {
                return;
            } else if (code == end_of_row) {
                x = 0;
                ++y;
            } else if (code == skip) {
                x += read_number(in_, 1);
                y += read_number(in_, 1);
            } else {
                read_exactly(in_, bytes.data(), (code * bits_ + 15) / 16 * 2);
                for (unsigned i = 0; i < code; ++i) put(palette_colour(bytes.data(), i));
            }
        }
    }

    using Fields = std::array<BitField, 4>;  ///< Red, green, blue and alpha.

    std::istream& in_;
    std::uint32_t header_size_ = 0;
    unsigned bits_ = 0;
    Compression compression_ = Compression::none;
    bool top_down_ = false;
    std::array<Texel, 256> palette_{};
    Fields fields_{};
    TextureImage image_;
};

}  // namespace

TextureImage decode_bmp(std::istream& in) { return BmpReader(in).read(); }

}  // namespace minirt
