#include <png.h>

#include <new>
#include <vector>

#include "image/codecs.hpp"

namespace minirt {
namespace {

/// libpng's state for one file. Its errors become exceptions, and its warnings are dropped.
class PngReader {
  public:
    explicit PngReader(std::istream& in) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, &in, [](png_struct* png, png_byte* out, std::size_t size) {
            auto& stream = *static_cast<std::istream*>(png_get_io_ptr(png));
            if (!stream.read(reinterpret_cast<char*>(out), std::streamsize(size))) reject_truncated();
        });
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);             // Ours has the clearer message.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // Skips text and colour profiles.
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    TextureImage read() {
        png_read_info(png_, info_);
        const std::int64_t width = png_get_image_width(png_, info_);
        const std::int64_t height = png_get_image_height(png_, info_);
        require_image_size(width, height);
        png_set_expand(png_);  // Palettes, greys of under 8 bits, and transparency given by a tRNS chunk.
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
        return png_get_bit_depth(png_, info_) == 16 ? read_16_bits(int(width), int(height))
                                                    : read_8_bits(int(width), int(height));
    }

  private:
    TextureImage read_8_bits(int width, int height) {
        png_set_bgr(png_);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        TextureImage image(width, height);
        for (int pass = 0; pass < passes; ++pass) {
            for (int y = 0; y < height; ++y)
                png_read_row(png_, reinterpret_cast<png_byte*>(image.row(y).data()), nullptr);
        }
        return image;
    }

    /// Only one row is held at 16 bits. In each pass of an interlaced file, libpng fills just that pass's columns.
    TextureImage read_16_bits(int width, int height) {
        png_set_swap(png_);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        TextureImage image(width, height, TextureImage::Depth::bits16);
        std::vector<Rgba16> row(width);
        for (int pass = 0; pass < passes; ++pass) {
            for (int y = 0; y < height; ++y) {
                png_read_row(png_, reinterpret_cast<png_byte*>(row.data()), nullptr);
                if (passes > 1 && PNG_ROW_IN_INTERLACE_PASS(y, pass) == 0) continue;
                const int step = passes > 1 ? PNG_PASS_COL_OFFSET(pass) : 1;
                for (int x = PNG_PASS_START_COL(pass); x < width; x += step) store(image, image.index(x, y), row[x]);
            }
        }
        return image;
    }

    png_struct* png_ = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, nullptr, [](png_struct*, const char* message) { reject_damaged(message); },
        [](png_struct*, const char*) {});
    png_info* info_ = png_create_info_struct(png_);
};

}  // namespace

TextureImage decode_png(std::istream& in) { return PngReader(in).read(); }

}  // namespace minirt
