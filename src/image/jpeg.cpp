#include <turbojpeg.h>

#include <memory>
#include <stdexcept>

#include "image/codecs.hpp"

namespace minirt {
namespace {

/// Cyan, magenta, yellow and black, each stored as the light that it lets through, as Photoshop and its followers do.
Pixel colour_of_inks(Pixel inks) {
    const auto light = [&](int shift) { return ((inks >> shift & 255) * (inks >> 24) + 127) / 255; };
    return texel_of(light(0), light(8), light(16));
}

}  // namespace

TextureImage decode_jpeg(std::istream& in) {
    const std::string file = whole_stream(in);
    const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
    const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
    // Many cameras' files draw harmless warnings. One that is cut short draws a warning too, and is not harmless.
    const auto check = [&](int status) {
        if (status == 0) return;
        const std::string_view message = tjGetErrorStr2(decoder.get());
        const bool cut_short = message.find("remature end") != std::string_view::npos;
        if (cut_short || tjGetErrorCode(decoder.get()) == TJERR_FATAL) reject_damaged(message);
    };
    int width = 0;
    int height = 0;
    int subsampling = 0;
    int colour_space = 0;
    check(tjDecompressHeader3(decoder.get(), bytes, file.size(), &width, &height, &subsampling, &colour_space));
    require_image_size(width, height);

    TextureImage image(width, height);
    auto* out = reinterpret_cast<unsigned char*>(image.texels.data());
    const bool is_inks = colour_space == TJCS_CMYK || colour_space == TJCS_YCCK;
    check(tjDecompress2(decoder.get(), bytes, file.size(), out, width, 0, height, is_inks ? TJPF_CMYK : TJPF_BGRX, 0));
    for (Texel& texel : image.texels) texel = is_inks ? colour_of_inks(texel) : texel | opaque_alpha;
    return image;
}

std::string encode_jpeg(const Framebuffer& image) {
    constexpr int quality = 92;
    const std::unique_ptr<void, int (*)(tjhandle)> compressor(tjInitCompress(), tjDestroy);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    const int status = tjCompress2(compressor.get(), reinterpret_cast<const unsigned char*>(image.pixels.data()),
                                   image.width, 0, image.height, TJPF_BGRX, &bytes, &size, TJSAMP_444, quality, 0);
    const std::unique_ptr<unsigned char, void (*)(unsigned char*)> owner(bytes, tjFree);
    if (status != 0) throw std::runtime_error(tjGetErrorStr2(compressor.get()));
    return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace minirt
