#include <cmath>
#include <random>

#include "render/pictures.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// A scene whose lines may name the image as t.ppm.
Scene with_image(const std::string& text, const Framebuffer& image) {
    std::string bytes = fmt::format("P6\n{} {}\n255\n", image.width, image.height);
    for (const Pixel pixel : image.pixels) bytes += {char(pixel >> 16), char(pixel >> 8), char(pixel)};
    return scene_from("A 1 255,255,255\n" + text, "t.ppm", bytes);
}

template <class Paint>
Framebuffer painted(int width, int height, Paint paint) {
    Framebuffer image(width, height);
    for (int i = 0; i < width * height; ++i) image.pixels[i] = paint(i % width, i / width);
    return image;
}

/// Red grows to the right, and green downwards.
Framebuffer ramps() {
    return painted(64, 64, [](int x, int y) { return 4 * x << 16 | 4 * y << 8; });
}

}  // namespace

TEST_CASE("a texture of grey 128 is the colour 128") {
    const std::string stage = "C 0,2,5 @0,0,0 60\nL 3,4,5 0.6\npl 0,-1,0 0,1,0 {0}\nsp 0,0,0 2 {0}";
    const Scene textured = with_image(fmt::format(fmt::runtime(stage), "9,9,9 texture=t.ppm"),
                                      painted(5, 3, [](int, int) { return 0x808080; }));
    const std::string plain = "A 1 255,255,255\n" + fmt::format(fmt::runtime(stage), "128,128,128");
    on_every_set([&] { CHECK(agreement(picture_of(textured), picture_of(plain)) == 100); });
}

TEST_CASE("an image that fills the view comes back texel for texel") {
    const Framebuffer image = painted(70, 46, [random = std::mt19937(1)](int, int) mutable { return random() >> 8; });
    const Scene scene = with_image("C 0,0,35 0,0,-1 90\nrect 0,0,0 0,0,1 70 46 9,9,9 texture=t.ppm", image);
    on_every_set([&] { CHECK(agreement(picture_of(scene, {70, 46}), image) == 100); });
}

TEST_CASE("an image that does not repeat keeps its edges apart") {
    const Scene scene = with_image("C 0,0,1 0,0,-1 90\nsq 0,0,0 0,0,1 2 9,9,9 texture=t.ppm",
                                   painted(2, 2, [](int x, int y) { return x + y == 0 ? 0xFF0000 : 0; }));
    on_every_set([&] {
        CHECK(red_at(picture_of(scene, {32, 32}), 0, 0) == 255);
        CHECK(red_at(picture_of(scene, {32, 32}), 31, 0) == 0);
    });
}

TEST_CASE("images are upright and not mirrored") {
    for (const char* shape :
         {"sp 0,0,0 2", "cy 0,0,0 0,1,0 2 2", "cone 0,1,0 0,-1,0 3 2", "cu 0,0,0 2", "sq 0,0,0 0,0,1 2",
          "di 0,0,0 0,0,1 2", "pl 0.5,0.5,0 0,0,1", "torus 0,0,0 0,1,0 2 1", "tr -1,-1,0 1,-1,0 0,1,0"}) {
        const Scene scene = with_image(fmt::format("C 0,0,5 0,0,-1 8\n{} 9,9,9 texture=t.ppm", shape), ramps());
        INFO(shape);
        on_every_set([&] {
            const Framebuffer picture = picture_of(scene, {9, 9});
            CHECK(red_at(picture, 1, 4) < red_at(picture, 7, 4));
            CHECK(levels_of(picture.row(1)[4]).g < levels_of(picture.row(7)[4]).g);
        });
    }
}

TEST_CASE("a panorama is upright and not mirrored") {
    const Scene scene = with_image("C 0,0,0 0,0,-1 90\nsky day texture=t.ppm", ramps());
    on_every_set([&] {
        const Framebuffer picture = picture_of(scene, {101, 101});
        CHECK(red_at(picture, 100, 50) == Approx(126 + 32).margin(1));
        CHECK(levels_of(picture.row(0)[50]).g == Approx(126 - 64).margin(1));
    });
}

TEST_CASE("a checkered plane at y = 0 has clean checks") {
    const Framebuffer expected =
        painted(64, 64, [](int x, int y) { return (x / 8 + y / 8) % 2 == 0 ? 0xFF0000 : 0xFF; });
    on_every_set([&] {
        for (const int x : {0, 800000}) {
            const std::string text =
                fmt::format("C {},4,0 0,-1,0 90\nA 1 255,255,255\npl 0,0,0 0,1,0 255,0,0 checker=0,0,255", x);
            const double alike = agreement(picture_of(text, {64, 64}), expected);
            CHECK((alike == 0 || alike == 100));
            CHECK(coverage(picture_of(text, {64, 64}), 0xFF0000) == 50);
        }
    });
}

TEST_CASE("patterns fade to their mean towards the horizon") {
    const Framebuffer stripes = painted(8, 8, [](int x, int y) { return (x + y) % 2 * 0xFFFFFF; });
    for (const char* pattern : {"checker=255,255,255", "texture=t.ppm"}) {
        const Scene scene =
            with_image(fmt::format("C 0,20,0 1,-0.08,3 9\npl 0,0,0 0,1,0 0,0,0 {} tile=0.3", pattern), stripes);
        on_every_set([&] { CHECK(coverage(picture_of(scene, {64, 16}), 0x808080) == 100); });
    }
}

TEST_CASE("a bump map tilts the surface away from its brighter side") {
    const Framebuffer ramp = painted(256, 4, [](int x, int) { return x * 0x010101; });
    const auto level = [&](int from) {
        Scene scene = with_image(
            fmt::format("C 0,0,5 0,0,-1 9\nsun {},0,-0.1 1\nsq 0,0,0 0,0,1 2 255,0,0 bump=t.ppm", -from), ramp);
        scene.ambient.reset();
        return middle_red(picture_of(scene));
    };
    on_every_set([&] {
        CHECK(level(-1) == Approx(255 * 0.119).margin(1.5));
        CHECK(level(1) == Approx(255 * 0.080).margin(1.5));
    });
}
