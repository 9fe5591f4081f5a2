// The kinds of BMP that ImageMagick does not write, built byte by byte.
#include <vector>

#include "image/decoding.hpp"
#include "support/catch.hpp"

using namespace minirt;
using namespace minirt::testing;
using namespace std::string_literals;

namespace {

using Words = std::vector<std::uint32_t>;

std::string bytes_of(const Words& words) { return {reinterpret_cast<const char*>(words.data()), 4 * words.size()}; }

struct Bmp {
    std::uint32_t header = 40;
    std::uint32_t width = 1;
    int height = 1;
    std::uint32_t bits = 32;
    std::uint32_t compression = 0;
    Words table;  ///< The masks, or the palette.
    std::string pixels;

    std::string bytes() const {
        std::string info = bytes_of({header, width, std::uint32_t(height), bits << 16 | 1, compression, 0, 0, 0, 0, 0});
        info += bytes_of(table);
        info.resize(std::max<std::size_t>(info.size(), header));
        return "BM" + bytes_of({0, 0, std::uint32_t(14 + info.size())}) + info + pixels;
    }

    Words texels() const {
        const TextureImage image = texture_of(bytes());
        return {image.texels.begin(), image.texels.end()};
    }
};

}  // namespace

TEST_CASE("a BMP's bit fields may be of any size and order") {
    const std::uint32_t header = GENERATE(40, 52, 56, 108, 124);
    const auto colour = [&](std::uint32_t bits, const Words& masks, std::uint32_t pixel) {
        return Bmp{header, 1, 1, bits, 3, masks, bytes_of({pixel})}.texels().at(0);
    };
    CHECK(colour(32, {0x3FF00000, 0xFFC00, 0x3FF}, 1023U << 20 | 514U << 10 | 4) == 0xFFFF8001);
    CHECK(colour(32, {0xFF000000, 0xFF0, 0xFF0000}, 0x12560340) == 0xFF123456);
    CHECK(colour(32, {0xFF, 0xFF00, 0xFF0000}, 0x77563412) == 0xFF123456);
    CHECK(colour(16, {0xF800, 0x7E0, 0x1F}, 31U << 11 | 21U << 5) == 0xFFFF5500);
}

TEST_CASE("a BMP is transparent only where an alpha mask says so") {
    const Words argb{0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    const std::string pixels = bytes_of({0x80123456, 0x00ABCDEF});
    CHECK(Bmp{124, 2, 1, 32, 3, argb, pixels}.texels() == Words{0x80123456, 0x00ABCDEF});
    CHECK(Bmp{40, 2, 1, 32, 6, argb, pixels}.texels() == Words{0x80123456, 0x00ABCDEF});
    CHECK(Bmp{56, 1, 1, 16, 3, {0xF00, 0xF0, 0xF, 0xF000}, bytes_of({0x8123})}.texels() == Words{0x88112233});
    CHECK(Bmp{40, 2, 1, 32, 0, {}, pixels}.texels() == Words{0xFF123456, 0xFFABCDEF});
    CHECK(Bmp{124, 1, 1, 32, 3, argb, bytes_of({0x123456})}.texels() == Words{0xFF123456});  // Declared and unused.
}

TEST_CASE("a BMP's rows run upwards unless its height is negative") {
    const std::string pixels = bytes_of({0x7C00, 0x1F});
    CHECK(Bmp{40, 1, 2, 16, 0, {}, pixels}.texels() == Words{0xFF0000FF, 0xFFFF0000});
    CHECK(Bmp{40, 1, -2, 16, 0, {}, pixels}.texels() == Words{0xFFFF0000, 0xFF0000FF});
}

TEST_CASE("a BMP's runs, literals and skips are read") {
    const std::string top = "\0\2\2\0\x09\x33\0\1"s;  // A skip, and a run past the row's end.
    const Bmp bmp{40, 5, 2, 4, 2, {10, 11, 12, 13}, "\2\x12\0\3\x32\x10\0\0"s + top};
    Words blues = bmp.texels();
    for (std::uint32_t& texel : blues) texel &= 255;
    CHECK(blues == Words{10, 10, 13, 13, 13, 11, 12, 13, 12, 11});
    CHECK(refusal_of(bmp.bytes().substr(0, bmp.bytes().size() - 3)) == "it is damaged (it ends early)");
}

TEST_CASE("a BMP that wraps another format is not called damaged") {
    CHECK(refusal_of(Bmp{.bits = 24, .compression = 4}.bytes()) ==
          "it is a BMP with a kind of compression that cannot be read");
}
