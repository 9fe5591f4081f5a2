// PNG (ISO 15948) around ISA-L's deflate, which is several times as fast as the zlib that PNG libraries use.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "image/codecs.hpp"

namespace minirt {
namespace {

std::string big_endian(std::uint32_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

void append_chunk(std::string& png, std::string_view type, std::string_view data) {
    png += big_endian(data.size());
    const std::size_t start = png.size();
    png.append(type).append(data);
    png += big_endian(crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(&png[start]), png.size() - start));
}

void pack_rgba(std::span<const Pixel> pixels, char* out) {
    for (const Pixel pixel : pixels) {
        for (const int shift : {16, 8, 0, 24}) *out++ = static_cast<char>(pixel >> shift);
    }
}

/// Compresses what it is given into IDAT chunks at the end of a PNG.
class Deflater {
  public:
    explicit Deflater(std::string& png) : png_(png) {
        isal_deflate_init(stream_.get());
        stream_->gzip_flag = IGZIP_ZLIB;
        stream_->level = 1;
        stream_->level_buf = workspace_.data();
        stream_->level_buf_size = workspace_.size();
    }

    void add(std::span<char> bytes, bool last) {
        // Where ISA-L's main loop is given a stream's first byte, it hashes the stream's address by mistake, and the
        // same picture then gets other bytes about once in 250 times. A short flush takes another way.
        if (stream_->total_in == 0) {
            const std::size_t few = std::min<std::size_t>(bytes.size(), 16);
            compress(bytes.first(few), SYNC_FLUSH, false);
            bytes = bytes.subspan(few);
        }
        compress(bytes, NO_FLUSH, last);
    }

  private:
    void compress(std::span<char> bytes, std::uint16_t flush, bool last) {
        stream_->flush = flush;
        stream_->next_in = reinterpret_cast<std::uint8_t*>(bytes.data());
        stream_->avail_in = bytes.size();
        stream_->end_of_stream = last ? 1 : 0;
        do {
            stream_->next_out = reinterpret_cast<std::uint8_t*>(chunk_.data());
            stream_->avail_out = chunk_.size();
            if (isal_deflate(stream_.get()) != COMP_OK) throw std::runtime_error("cannot compress the image");
            const std::size_t size = chunk_.size() - stream_->avail_out;
            if (size > 0) append_chunk(png_, "IDAT", {chunk_.data(), size});
        } while (last ? stream_->internal_state.state != ZSTATE_END : stream_->avail_in > 0);
    }

    std::string& png_;
    std::unique_ptr<isal_zstream> stream_ = std::make_unique<isal_zstream>();
    std::vector<std::uint8_t> workspace_ = std::vector<std::uint8_t>(ISAL_DEF_LVL1_DEFAULT);
    std::vector<char> chunk_ = std::vector<char>(std::size_t{1} << 17);
};

}  // namespace

std::string encode_png(const Framebuffer& image) {
    using namespace std::string_literals;
    constexpr char up_filter = 2;  // Each byte less the one above it: smooth shading becomes runs of small numbers.
    std::string png = "\x89PNG\r\n\x1a\n";
    const char colour_type = image.has_alpha ? 6 : 2;
    append_chunk(png, "IHDR", big_endian(image.width) + big_endian(image.height) + '\x08' + colour_type + "\0\0\0"s);

    Deflater deflater(png);
    std::string row(image.row(0).size() * (image.has_alpha ? 4 : 3), 0);
    std::string above = row;
    std::string filtered = up_filter + row;
    for (int y = 0; y < image.height; ++y) {
        (image.has_alpha ? pack_rgba : pack_rgb)(image.row(y), row.data());
        std::transform(row.begin(), row.end(), above.begin(), filtered.begin() + 1, std::minus<char>());
        deflater.add(filtered, y + 1 == image.height);
        row.swap(above);
    }
    append_chunk(png, "IEND", {});
    return png;
}

}  // namespace minirt
