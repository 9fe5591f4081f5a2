#include <cmath>
#include <random>

#include "render/assets.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// A scene whose lines may name the image as t.ppm.
Scene with_image(const std::string& text, const Framebuffer& image) {
    return with_texture("A 1 255,255,255\n" + text, image.width, image.height,
                        [&](int x, int y) { return opaque_alpha | image.row(y)[x]; });
}

template <class ColourAt>
Framebuffer image_of(int width, int height, ColourAt colour_at) {
    Framebuffer image(width, height);
    for (int i = 0; i < width * height; ++i) image.pixels[i] = colour_at(i % width, i / width);
    return image;
}

/// Red grows to the right, and green downwards.
Framebuffer ramps() {
    return image_of(64, 64, [](int x, int y) { return 4 * x << 16 | 4 * y << 8; });
}

}  // namespace

TEST_CASE("a texture of grey 128 is the colour 128") {
    const std::string stage = "C 0,2,5 @0,0,0 60\nL 3,4,5 0.6\npl 0,-1,0 0,1,0 {0}\nsp 0,0,0 2 {0}";
    const Scene textured = with_image(fmt::format(fmt::runtime(stage), "9,9,9 texture=t.ppm"),
                                      image_of(5, 3, [](int, int) { return 0x808080; }));
    const std::string plain = "A 1 255,255,255\n" + fmt::format(fmt::runtime(stage), "128,128,128");
    on_every_set([&] { CHECK(agreement(picture_of(textured), picture_of(plain)) == 100); });
}

TEST_CASE("an image that fills the view comes back texel for texel") {
    const Framebuffer image = image_of(70, 46, [random = std::mt19937(1)](int, int) mutable { return random() >> 8; });
    const Scene scene = with_image("C 0,0,35 0,0,-1 90\nrect 0,0,0 0,0,1 70 46 9,9,9 texture=t.ppm", image);
    on_every_set([&] { CHECK(agreement(picture_of(scene, {70, 46}), image) == 100); });
}

TEST_CASE("an image that does not repeat keeps its edges apart") {
    const Scene scene = with_image("C 0,0,1 0,0,-1 90\nsq 0,0,0 0,0,1 2 9,9,9 texture=t.ppm",
                                   image_of(2, 2, [](int x, int y) { return x + y == 0 ? 0xFF0000 : 0; }));
    on_every_set([&] {
        CHECK(red_at(picture_of(scene, {32, 32}), 0, 0) == 255);
        CHECK(red_at(picture_of(scene, {32, 32}), 31, 0) == 0);
    });
}

TEST_CASE("images are upright and not mirrored, for a camera of either hand") {
    const std::string hand = GENERATE("right", "left");
    INFO(hand);
    for (const char* shape :
         {"sp 0,0,0 2", "cy 0,0,0 0,1,0 2 2", "cone 0,1,0 0,-1,0 3 2", "cu 0,0,0 2", "sq 0,0,0 0,0,1 2",
          "di 0,0,0 0,0,1 2", "pl 0.5,0.5,0 0,0,1", "torus 0,0,0 0,1,0 2 1", "tr -1,-1,0 1,-1,0 0,1,0"}) {
        const Scene scene =
            with_image(fmt::format("C 0,0,5 0,0,-1 8 handed={}\n{} 9,9,9 texture=t.ppm", hand, shape), ramps());
        INFO(shape);
        on_every_set([&] {
            const Framebuffer picture = picture_of(scene, {9, 9});
            CHECK(red_at(picture, 1, 4) < red_at(picture, 7, 4));
            CHECK(levels_of(picture.row(1)[4]).g < levels_of(picture.row(7)[4]).g);
        });
    }
}

TEST_CASE("a panorama is upright and not mirrored, for a camera of either hand") {
    const std::string hand = GENERATE("right", "left");
    const Scene scene = with_image("sky day texture=t.ppm\nC 0,0,0 0,0,-1 90 handed=" + hand, ramps());
    on_every_set([&] {
        const Framebuffer picture = picture_of(scene, {101, 101});
        CHECK(red_at(picture, 100, 50) == Approx(126 + 32).margin(1));
        CHECK(levels_of(picture.row(0)[50]).g == Approx(126 - 64).margin(1));
    });
}

TEST_CASE("a checkered plane at y = 0 has clean checks") {
    const Framebuffer expected =
        image_of(64, 64, [](int x, int y) { return (x / 8 + y / 8) % 2 == 0 ? 0xFF0000 : 0xFF; });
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
    const Framebuffer stripes = image_of(8, 8, [](int x, int y) { return (x + y) % 2 * 0xFFFFFF; });
    for (const char* pattern : {"checker=255,255,255", "texture=t.ppm"}) {
        const Scene scene =
            with_image(fmt::format("C 0,20,0 1,-0.08,3 9\npl 0,0,0 0,1,0 0,0,0 {} tile=0.3", pattern), stripes);
        on_every_set([&] { CHECK(coverage(picture_of(scene, {64, 16}), 0x808080) == 100); });
    }
}

TEST_CASE("a bump map tilts the surface away from its brighter side") {
    const Framebuffer ramp = image_of(256, 4, [](int x, int) { return x * 0x010101; });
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

TEST_CASE("a left-handed camera shows a relief as a right-handed one does, lit from the same side of the picture") {
    const Framebuffer relief = image_of(32, 32, [](int x, int y) { return (x * x + 7 * y) / 5 * 0x010101; });
    for (const char* shape : {"sq 0,0,0 0,0,1 2", "sp 0,0,0 2", "cy 0,0,0 0,1,0 2 2"}) {
        const auto lit = [&](const char* hand, int x) {
            return with_image(
                fmt::format("C 0,0,5 0,0,-1 25 handed={}\nsun {},0,-0.4 1\n{} 120,0,0 bump=t.ppm diffuse=1.1", hand, x,
                            shape),
                relief);
        };
        INFO(shape);
        check_alike(lit("left", -1), lit("right", 1), {}, 99.5);
    }
}

TEST_CASE("a pole has the colour of the cap around it") {
    const Framebuffer caps = image_of(128, 64, [](int, int y) { return y < 12 || y >= 52 ? 0xFF0000 : 0xFF; });
    for (const char* view :
         {"C 0,4,0 0,-1,0 4\nsp 0,0,0 2", "C 0,-4,0 0,1,0 4\nsp 0,0,0 2", "C 1,2,3 @0,0,0 4\nsp 0,0,0 2 axis=1,2,3",
          "C 0,4,0 0,-1,0 4\ncone 0,1,0 0,-1,0 4 2", "C 0,2,0 0,1,0 4\npl 0,3,0 0,1,0 0,0,0 reflect=1\nsp 0,0,0 2"}) {
        std::string text = view;
        text.insert(std::min(text.find(" axis"), text.size()), " 9,9,9 texture=t.ppm");
        const Scene scene = with_image(text, caps);
        for (const int samples : {1, 16}) {
            CAPTURE(view, samples);
            on_every_set([&] { CHECK(coverage(picture_of(scene, {17, 17, samples}), 0xFF0000) == 100); });
        }
    }
}

TEST_CASE("stripes that run into the distance stay sharp") {
    const Framebuffer stripes = image_of(64, 64, [](int x, int) { return x < 32 ? 0xFFFFFF : 0; });
    for (const char* floor : {"pl 0,0,0 0,1,0", "sq 0,0,0 0,1,0 200", "cu 0,-100,0 200"}) {
        // The bottom row is 20 units away, where a pixel covers 0.05 across the stripes and 1 along them.
        const Scene scene = with_image(fmt::format("C 0,1,0 1,0,0 20\n{} 9,9,9 texture=t.ppm tile=1", floor), stripes);
        for (const int samples : {1, 16}) {
            CAPTURE(floor, samples);
            on_every_set([&] {
                const Framebuffer picture = picture_of(scene, {160, 46, samples});
                const Framebuffer converged = picture_of(scene, {160, 46, 64});
                double error = 0;
                for (int x = 0; x < 160; ++x) error += std::abs(red_at(picture, x, 45) - red_at(converged, x, 45));
                const auto [least, most] = std::ranges::minmax(picture.row(45));
                CHECK(least == 0);
                CHECK(most == 0xFFFFFF);
                CHECK(error / 160 < 16);
            });
        }
    }
}
