#include <png.h>

#include <new>
#include <vector>

#include "image/codecs.hpp"
#include "image/orientation.hpp"

namespace minirt {
namespace {

/// libpng's state for one file. Its errors become exceptions, and its warnings are dropped.
class PngReader {
  public:
    explicit PngReader(std::istream& in) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, &in, [](png_struct* png, png_byte* out, std::size_t size) {
            read_exactly(*static_cast<std::istream*>(png_get_io_ptr(png)), out, size);
        });
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // Our own limit has the clearer message.
        // Text, colour profiles and the like are skipped without being decompressed.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, reinterpret_cast<const png_byte*>("eXIf"), 1);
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
        const Orientation orientation(int(width), int(height), exif());
        if (png_get_bit_depth(png_, info_) == 16) {
            png_set_swap(png_);
            return read_rows<Rgba16>(orientation, TextureImage::Depth::bits16);
        }
        png_set_bgr(png_);
        return read_rows<Texel>(orientation, TextureImage::Depth::bits8);
    }

  private:
    std::string_view exif() const {
        png_uint_32 size = 0;
        png_byte* data = nullptr;
        png_get_eXIf_1(png_, info_, &size, &data);
        return {reinterpret_cast<const char*>(data), size};
    }

    /// In each pass of an interlaced file, libpng fills only that pass's rows and columns.
    template <class Colour>
    TextureImage read_rows(const Orientation& orientation, TextureImage::Depth depth) {
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        TextureImage image = orientation.blank_image(depth);
        std::vector<Colour> row(png_get_image_width(png_, info_));
        for (int pass = 0; pass < passes; ++pass) {
            const int step = passes > 1 ? PNG_PASS_COL_OFFSET(pass) : 1;
            for (std::size_t y = 0; y < png_get_image_height(png_, info_); ++y) {
                png_read_row(png_, reinterpret_cast<png_byte*>(row.data()), nullptr);
                if (passes > 1 && PNG_ROW_IN_INTERLACE_PASS(y, pass) == 0) continue;
                for (std::size_t x = PNG_PASS_START_COL(pass); x < row.size(); x += step) {
                    store(image, orientation.index(x, y), row[x]);
                }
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
