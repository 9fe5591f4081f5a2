#include <spng.h>

#include <memory>

#include "image/codecs.hpp"

namespace minirt {
namespace {

void check_spng(int error) {
    if (error != 0) reject_damaged(spng_strerror(error));
}

int read_for_spng(spng_ctx* /*decoder*/, void* stream, void* out, std::size_t size) {
    return static_cast<std::istream*>(stream)->read(static_cast<char*>(out), size) ? 0 : SPNG_IO_EOF;
}

}  // namespace

Framebuffer decode_png(std::istream& in) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(spng_ctx_new(0), spng_ctx_free);
    check_spng(spng_set_png_stream(decoder.get(), read_for_spng, &in));
    spng_ihdr header{};
    check_spng(spng_get_ihdr(decoder.get(), &header));
    require_image_size(header.width, header.height);

    Framebuffer image(header.width, header.height);
    check_spng(
        spng_decode_image(decoder.get(), image.pixels.data(), sizeof(Pixel) * image.pixels.size(), SPNG_FMT_RGBA8, 0));
    for (Pixel& pixel : image.pixels) pixel = pixel_of(pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255);
    return image;
}

}  // namespace minirt
