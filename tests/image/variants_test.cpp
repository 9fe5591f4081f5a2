// Files as other programs write them. ImageMagick makes them, and its own reading of each is the right answer.
#include <fmt/format.h>

#include <array>
#include <cstring>
#include <vector>

#include "image/decoding.hpp"
#include "support/catch.hpp"

using namespace minirt;
using namespace minirt::testing;
using namespace std::string_literals;

namespace {

class ImageMagick : public TemporaryFolder {
  public:
    void convert(const std::string& arguments) const {
        REQUIRE(std::system(fmt::format("cd '{}' && convert {}", path().string(), arguments).c_str()) == 0);
    }

    /// Writes a 16-bit picture with smooth alpha, of odd sizes. `how` is options, then `FORMAT:`.
    std::string make(const std::string& how) const {
        convert("-seed 1 -size 37x22 plasma: gradient: -alpha off -compose CopyOpacity -composite -depth 16 " + how +
                "made");
        return contents_of(path() / "made");
    }

    /// `format` is the coder that reads `bytes`.
    void check_reading(const std::string& bytes, const std::string& format, int tolerance = 1) const {
        const TextureImage image = read_texture(write("image", bytes));
        convert(format +
                ":image -auto-orient -colorspace sRGB -depth 16 -endian LSB -write rgba:raw -format %wx%h info:size");
        REQUIRE(fmt::format("{}x{}", image.width, image.height) == contents_of(path() / "size"));
        const std::string raw = contents_of(path() / "raw");
        std::vector<std::array<std::uint16_t, 4>> expected(image.texels.size());
        REQUIRE(raw.size() == 8 * expected.size());
        std::memcpy(expected.data(), raw.data(), raw.size());
        check_texels(image, expected, tolerance);
    }

  private:
    static void check_texels(const TextureImage& image, std::span<const std::array<std::uint16_t, 4>> expected,
                             int tolerance) {
        double worst = 0;
        double worst_grey = 0;
        bool transparent = false;
        for (std::size_t i = 0; i < expected.size(); ++i) {
            const auto [red, green, blue, alpha] = expected[i];
            const auto error = [&](int shift, int sample) {
                return std::abs((image.texels[i] >> shift & 255) - sample / 257.0);
            };
            worst = std::max(worst, error(24, alpha));
            if (alpha > 0) worst = std::max({worst, error(16, red), error(8, green), error(0, blue)});
            if (!image.grey16.empty())
                worst_grey = std::max(worst_grey, std::abs(image.grey16[i] - (red + green + blue) / 3.0));
            transparent = transparent || alpha < 65535;
        }
        CHECK(worst <= tolerance);
        CHECK(worst_grey <= 1);
        CHECK(image.has_transparency == transparent);
    }
};

/// A TIFF structure with one entry.
std::string exif_with(char orientation, bool big_endian) {
    return big_endian ? "MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + orientation + "\0\0\0\0\0\0"s
                      : "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + orientation + "\0\0\0\0\0\0\0"s;
}

std::string with_app1(const std::string& jpeg, const std::string& data) {
    return jpeg.substr(0, 2) + "\xFF\xE1\0"s + static_cast<char>(data.size() + 2) + data + jpeg.substr(2);
}

}  // namespace

TEST_CASE_METHOD(ImageMagick, "PNG is read in every colour type and depth, interlaced or not") {
    const std::string holes = "-channel A -threshold 50% +channel ";
    const std::string grey = "-colorspace gray -define png:color-type=";
    const std::string how = GENERATE_COPY(
        "PNG32:"s, "PNG64:"s, holes + "PNG8:", "-depth 8 -colors 12 PNG:"s,
        holes + "-background red -alpha background PNG24:", holes + "-background red -alpha background PNG48:",
        "-alpha off -depth 2 " + grey + "0 PNG:", "-alpha off " + grey + "0 PNG:", grey + "4 PNG:");
    for (const char* interlace : {"-interlace none ", "-interlace PNG "}) {
        CAPTURE(interlace, how);
        const std::string png = make(interlace + how);
        check_reading(png, "PNG");
        CHECK(texture_of(png).grey16.empty() == (png.at(24) != 16));
    }
}

TEST_CASE_METHOD(ImageMagick, "JPEG is read with any sampling and colour space") {
    const std::string how = GENERATE("-sampling-factor 2x2", "-sampling-factor 4x2", "-sampling-factor 3x1",
                                     "-sampling-factor 1x1,2x2,1x1", "-sampling-factor 1x4 -interlace JPEG",
                                     "-colorspace gray", "-colorspace CMYK", "-colorspace CMYK -sampling-factor 2x2");
    CAPTURE(how);
    check_reading(make("-alpha off " + how + " JPEG:"), "JPEG");
}

TEST_CASE_METHOD(ImageMagick, "BMP is read in every version and depth") {
    const std::string palette = "-alpha off -depth 8 -type palette -colors ";
    const std::string how =
        GENERATE_COPY("BMP:"s, "-alpha off BMP2:"s, "-alpha off BMP3:"s, palette + "2 BMP3:", palette + "16 BMP2:",
                      palette + "200 -compress none BMP:", palette + "200 -compress rle BMP3:");
    CAPTURE(how);
    check_reading(make(how), "BMP");
}

TEST_CASE_METHOD(ImageMagick, "TGA is read in colour, grey or a palette, plain or in runs") {
    const std::string kind = GENERATE("", "-alpha off ", "-alpha off -colorspace gray ", "-alpha off -type palette ");
    for (const char* runs : {"-compress none ", "-compress rle "}) {
        CAPTURE(kind, runs);
        const std::string tga = make("-posterize 5 -depth 8 -orient TopLeft " + kind + runs + "TGA:");
        check_reading(tga, "TGA");
        CHECK(refusal_of(tga.substr(0, tga.size() / 2)).find("ends early") != std::string::npos);
    }
}

TEST_CASE("TGA may start in any corner, and have five bits a channel") {
    const auto corners = [](char descriptor) {
        const TextureImage image =
            texture_of("\1\0\2\0\0\0\0\0\0\0\0\0\2\0\2\0\x10"s + descriptor + "N" + "\0\x7C\xE0\x03\x1F\0\0\0"s);
        return std::vector<Texel>(image.texels.begin(), image.texels.end());
    };
    constexpr Texel red = 0xFFFF0000;
    constexpr Texel green = 0xFF00FF00;
    constexpr Texel blue = 0xFF0000FF;
    constexpr Texel black = 0xFF000000;
    CHECK(corners(0x20) == std::vector{red, green, blue, black});
    CHECK(corners(0x30) == std::vector{green, red, black, blue});
    CHECK(corners(0x00) == std::vector{blue, black, red, green});
    CHECK(corners(0x10) == std::vector{black, blue, green, red});
}

TEST_CASE_METHOD(ImageMagick, "PPM and XPM are read") {
    for (const char* how : {"PPM:", "-depth 8 PPM:", "-depth 10 -compress none PPM:", "PGM:"}) {
        CAPTURE(how);
        check_reading(make("-alpha off "s + how), "PNM");
    }
    CHECK(texture_of(make("PGM:")).grey16.size() == 37 * 22);
    check_reading(make("-channel A -threshold 50% +channel -depth 8 XPM:"), "XPM");
}

TEST_CASE_METHOD(ImageMagick, "a photo is turned upright") {
    const std::string jpeg = make("-alpha off JPEG:");
    for (char orientation = 0; orientation <= 9; ++orientation) {
        CAPTURE(int{orientation});
        const std::string photo = with_app1(jpeg, "Exif\0\0"s + exif_with(orientation, orientation % 2 == 0));
        if (orientation >= 1 && orientation <= 8) {
            check_reading(photo, "JPEG");
        } else {
            CHECK(decoded(photo) == decoded(jpeg));
        }
        CHECK(decoded(with_app1(photo, "XMP comes first")) == decoded(photo));
    }
    CHECK(decoded(with_app1(jpeg, "Exif\0\0damaged"s)) == decoded(jpeg));
}

TEST_CASE_METHOD(ImageMagick, "a PNG is turned upright too") {
    std::string png = make("-strip -interlace PNG PNG64:");
    convert("PNG:made -rotate 90 PNG64:turned");
    png.insert(33, "\0\0\0\x1A"s + "eXIf" + exif_with(6, true) + "\xD6\x67\x4B\x69"s);
    const TextureImage expected = read_texture(path() / "turned");
    CHECK(texture_of(png).texels == expected.texels);
    CHECK(texture_of(png).grey16 == expected.grey16);
}

TEST_CASE_METHOD(ImageMagick, "a JPEG that is cut anywhere is refused, even after a harmless warning") {
    std::string jpeg = make(GENERATE("JPEG:", "-interlace JPEG JPEG:"));
    const Framebuffer whole = decoded(jpeg);
    jpeg.insert(jpeg.find("\xFF\xDB"), "stray");
    CHECK(decoded(jpeg) == whole);
    for (std::size_t size = 2; size < jpeg.size() - 2; size += 7) {
        CAPTURE(size);
        CHECK(refusal_of(jpeg.substr(0, size)).starts_with("it is damaged"));
    }
    CHECK(refusal_of(jpeg.substr(0, jpeg.size() - 20) + "\xFF\xD9") == "it is damaged (it ends early)");
}

TEST_CASE_METHOD(ImageMagick, "what is written is read by another program") {
    const Framebuffer image = decoded(make("-alpha off PNG24:"));
    for (const char* name : {"a.png", "a.bmp", "a.ppm", "a.jpg"}) {
        write_image(image, path() / name);
        convert(name + " -depth 8 back.ppm"s);
        CHECK(read_image(path() / "back.ppm") == (name == "a.jpg"s ? read_image(path() / name) : image));
    }
}
