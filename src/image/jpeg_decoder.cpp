#include <fmt/format.h>

#include <memory>
#include <stdexcept>
#include <vector>

#include "image/codecs.hpp"
#include "image/libjpeg.hpp"
#include "image/orientation.hpp"

namespace minirt {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;

/// Many cameras' files draw harmless warnings. After these others, libjpeg would make up the rest of the picture.
void check_warning(jpeg_common_struct* decoder, int level) {
    if (level >= 0) return;  // Only a trace message.
    const int code = decoder->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER) reject_truncated();
    if (code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) reject_damaged(jpeg_message(decoder));
}

[[noreturn]] void throw_decoder_error(jpeg_common_struct* decoder) {
    const int code = decoder->err->msg_code;
    if (code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED || code == JERR_FRACT_SAMPLE_NOTIMPL) {
        throw std::runtime_error(fmt::format("it is a kind of JPEG that cannot be read ({})", jpeg_message(decoder)));
    }
    reject_damaged(jpeg_message(decoder));
}

std::string_view exif_of(const jpeg_decompress_struct& decoder) {
    for (const jpeg_marker_struct* marker = decoder.marker_list; marker != nullptr; marker = marker->next) {
        const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (data.starts_with(exif_signature)) return data.substr(exif_signature.size());
    }
    return {};
}

/// Cyan, magenta, yellow and black, each stored as the light that it lets through, as Photoshop and its followers do.
Texel colour_of_inks(std::uint32_t inks) {
    const auto light = [&](int shift) { return rescaled(inks >> shift & 255, 255, inks >> 24); };
    return texel_of(light(0), light(8), light(16));
}

TextureImage read_scanlines(jpeg_decompress_struct& decoder) {
    const Orientation orientation(int(decoder.image_width), int(decoder.image_height), exif_of(decoder));
    const bool is_inks = decoder.out_color_space == JCS_CMYK;
    if (!is_inks) decoder.out_color_space = JCS_EXT_BGRA;
    jpeg_start_decompress(&decoder);
    TextureImage image = orientation.blank_image(TextureImage::Depth::bits8);
    std::vector<std::uint32_t> row(decoder.image_width);
    for (std::size_t y = 0; y < decoder.image_height; ++y) {
        auto* samples = reinterpret_cast<JSAMPLE*>(row.data());
        jpeg_read_scanlines(&decoder, &samples, 1);
        for (std::size_t x = 0; x < row.size(); ++x) {
            image.texels[orientation.index(x, y)] = is_inks ? colour_of_inks(row[x]) : row[x];
        }
    }
    return image;
}

}  // namespace

TextureImage decode_jpeg(std::istream& in) {
    std::vector<unsigned char> file(in.seekg(0, std::ios::end).tellg());
    read_exactly(in.seekg(0), file.data(), file.size());

    jpeg_error_mgr errors{};
    jpeg_decompress_struct decoder{.err = jpeg_std_error(&errors)};
    errors.error_exit = throw_decoder_error;
    errors.emit_message = check_warning;
    jpeg_create_decompress(&decoder);
    const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> owner(&decoder, jpeg_destroy_decompress);
    jpeg_mem_src(&decoder, file.data(), file.size());
    jpeg_save_markers(&decoder, exif_marker, 0xFFFF);
    jpeg_read_header(&decoder, TRUE);
    require_image_size(decoder.image_width, decoder.image_height);
    return read_scanlines(decoder);
}

}  // namespace minirt
