#include <memory>
#include <stdexcept>

#include "image/codecs.hpp"
#include "image/libjpeg.hpp"

namespace minirt {
namespace {

/// Collects libjpeg's output. Its own `jpeg_mem_dest` leaks the buffer after an error.
struct StringDestination : jpeg_destination_mgr {
    std::string bytes;

    StringDestination() : jpeg_destination_mgr{} {
        init_destination = [](j_compress_ptr encoder) { grow(encoder); };
        empty_output_buffer = grow;
        term_destination = [](j_compress_ptr) {};
    }

    static boolean grow(j_compress_ptr encoder) {
        auto& self = *static_cast<StringDestination*>(encoder->dest);
        self.free_in_buffer = std::size_t{1} << 16;
        self.bytes.resize(self.bytes.size() + self.free_in_buffer);
        self.next_output_byte = reinterpret_cast<JOCTET*>(&self.bytes[self.bytes.size() - self.free_in_buffer]);
        return TRUE;
    }
};

void describe_picture(jpeg_compress_struct& encoder, const Framebuffer& image) {
    constexpr int quality = 92;
    encoder.image_width = image.width;
    encoder.image_height = image.height;
    encoder.input_components = sizeof(Pixel);
    encoder.in_color_space = JCS_EXT_BGRX;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, quality, TRUE);
    encoder.comp_info[0].h_samp_factor = encoder.comp_info[0].v_samp_factor = 1;  // Colour at full resolution.
}

}  // namespace

std::string encode_jpeg(const Framebuffer& image) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct encoder{.err = jpeg_std_error(&errors)};
    errors.error_exit = [](jpeg_common_struct* codec) { throw std::runtime_error(jpeg_message(codec)); };
    jpeg_create_compress(&encoder);
    const std::unique_ptr<jpeg_compress_struct, void (*)(j_compress_ptr)> owner(&encoder, jpeg_destroy_compress);
    StringDestination destination;
    encoder.dest = &destination;
    describe_picture(encoder, image);
    jpeg_start_compress(&encoder, TRUE);
    for (int y = 0; y < image.height; ++y) {
        auto* samples = reinterpret_cast<JSAMPLE*>(const_cast<Pixel*>(image.row(y).data()));  // It only reads them.
        jpeg_write_scanlines(&encoder, &samples, 1);
    }
    jpeg_finish_compress(&encoder);
    destination.bytes.resize(destination.bytes.size() - destination.free_in_buffer);
    return std::move(destination.bytes);
}

}  // namespace minirt
