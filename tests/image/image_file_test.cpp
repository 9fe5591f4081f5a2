#include "minirt/image/image_file.hpp"

#include <random>

#include "image/decoding.hpp"
#include "support/catch.hpp"
#include "support/temporary_folder.hpp"

using namespace minirt;
using namespace minirt::testing;
using namespace std::string_literals;

namespace {

Framebuffer noise(int width, int height) {
    Framebuffer image(width, height);
    std::mt19937 random(width);
    for (Pixel& pixel : image.pixels) pixel = random() & 0xFFFFFF;
    return image;
}

}  // namespace

TEST_CASE("lossless formats come back exactly") {
    const auto format = GENERATE(ImageFormat::png, ImageFormat::ppm, ImageFormat::bmp, ImageFormat::exr);
    for (const Framebuffer& image :
         {noise(1, 1), noise(2, 3), noise(7, 5), noise(501, 300), noise(max_image_side, 2)}) {
        CHECK(decoded(encode_image(image, format)) == image);
    }
}

TEST_CASE("JPEG keeps a flat colour") {
    Framebuffer image(19, 9);
    image.pixels.assign(image.pixels.size(), 0xC86432);
    const Framebuffer back = decoded(encode_image(image, ImageFormat::jpeg));
    REQUIRE(back.width == 19);
    REQUIRE(back.height == 9);
    for (const int shift : {0, 8, 16}) {
        CHECK((back.pixels[40] >> shift & 255) == Approx(image.pixels[40] >> shift & 255).margin(2));
    }
}

TEST_CASE("a pixel's top byte is not written") {
    const auto format =
        GENERATE(ImageFormat::png, ImageFormat::ppm, ImageFormat::bmp, ImageFormat::jpeg, ImageFormat::exr);
    Framebuffer marked = noise(9, 4);
    for (Pixel& pixel : marked.pixels) pixel |= 0x81000000;
    CHECK(encode_image(marked, format) == encode_image(noise(9, 4), format));
}

TEST_CASE("the extension chooses the format") {
    const TemporaryFolder folder;
    write_image(noise(2, 2), folder / "a.PNG");
    CHECK(contents_of(folder / "a.PNG").starts_with("\x89PNG"));
    CHECK(image_format_of("a.jpeg") == ImageFormat::jpeg);
    CHECK_THROWS_WITH(write_image(noise(2, 2), "a.gif"),
                      "cannot write a.gif: the name must end in .png, .jpg, .bmp, .ppm, .exr or .pfm");
}

TEST_CASE("text images are read") {
    const decltype(Framebuffer::pixels) expected{0xFF0000, 0x0080FF};
    CHECK(decoded("P3\n# comment\n2 1\n255\n255 0 0  0 128 255\n").pixels == expected);
    CHECK(
        decoded("/* XPM */\nstatic char *x[] = {\n\"2 1 2 1\",\n\"a c red\",\n\"  c #0080FF\",\n\"a \"\n};\n").pixels ==
        expected);
}

TEST_CASE("PPM may be grey, and of any depth") {
    CHECK(decoded("P6 1 1 65535\n\xFF\xFF\x80\x80\0\0"s).pixels[0] == 0xFF8000);
    CHECK(decoded("P2 1 1 15 5").pixels[0] == 0x555555);
    CHECK(decoded("P5 1 1 255\n\n").pixels[0] == 0x0A0A0A);
}

TEST_CASE("XPM colours are read as converters write them") {
    const Framebuffer image = decoded(R"(/* XPM */ static char *x[] = { /* "a comment" */ "5 1 5 2 ",
        "   c gray50", "/* s paper m black c Light Grey", "c  c None", "aa c #F80", "bb c #FFFF80800000",
        "  /*c aabb" };)");
    CHECK(image.pixels == decltype(Framebuffer::pixels){0x7F7F7F, 0xD3D3D3, 0, 0xFF8800, 0xFF8000});
}

TEST_CASE("an image over the limit is refused from its header") {
    const auto format =
        GENERATE(ImageFormat::png, ImageFormat::ppm, ImageFormat::bmp, ImageFormat::jpeg, ImageFormat::exr);
    CHECK(refusal_of(encode_image(noise(2, max_image_side + 1), format).substr(0, 700)) ==
          "it is 2x16385 pixels, and the limit is 16384 a side");
    CHECK(refusal_of("/* XPM */\n{\"99999 3 1 1\",") == "it is 99999x3 pixels, and the limit is 16384 a side");
}

TEST_CASE("what is not a whole image is refused") {
    CHECK(refusal_of("") == "it is not a PNG, JPEG, BMP, TGA, PPM, XPM, HDR or EXR image");
    for (const char* start : {"\x89PNG", "BM", "\xFF\xD8", "P6 1", "#?RADIANCE", "v/1\x01", "P3 1 1 9 1 2 10",
                              "/* XPM */ \"1 1 1 1\" \"a c puce\" \"a\""}) {
        CHECK(refusal_of(start).starts_with("it is damaged"));
    }
    CHECK_THROWS_WITH(read_image("/"), "it is not a file");
    CHECK_THROWS_WITH(read_image("no-such.png"), "No such file or directory");
    const auto format =
        GENERATE(ImageFormat::png, ImageFormat::ppm, ImageFormat::bmp, ImageFormat::jpeg, ImageFormat::exr);
    const std::string whole = encode_image(noise(64, 64), format);
    CHECK(refusal_of(whole.substr(0, whole.size() / 2)).starts_with("it is damaged"));
}

TEST_CASE("a PNG's bytes do not depend on where the encoder lies in memory") {
    Framebuffer image = noise(40, 30);
    for (Pixel& pixel : image.pixels) pixel &= 0x010103;
    const std::string expected = encode_image(image, ImageFormat::png);
    std::vector<std::string> ballast(1000);
    int others = 0;
    for (std::string& block : ballast) {
        block.reserve(100'000);
        others += encode_image(image, ImageFormat::png) != expected ? 1 : 0;
    }
    CHECK(others == 0);
}
