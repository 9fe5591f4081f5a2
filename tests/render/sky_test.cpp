#include <cmath>

#include "render/assets.hpp"

using namespace minirt;
using namespace minirt::testing;

TEST_CASE("what is lost in fog cannot be told from the sky") {
    for (const char* sky : {"200,200,200 0,0,200", "day", "night", "day texture=t.ppm"}) {
        for (const char* view : {"C 0,0,0 0,1,-1 60", "C 0,0,0 0,-1,-1 60\nsq 0,-1,-1 0,1,0 3 9,9,9 reflect=1"}) {
            const auto scene = [&](const char* thing) {
                return with_texture(
                    fmt::format("{}\nA 1 255,255,255\nsky {} fog=5\nsp 0,0,9 1 9,9,9 bump=t.ppm\n{}", view, sky, thing),
                    64, 32, [](int x, int y) { return opaque_alpha | 4 * x << 16 | y % 4 * 60; });
            };
            for (const char* thing : {"sp 0,100,-100 40 255,0,0", "pl 0,90,0 0,1,0 255,0,0 reflect=0.5"}) {
                CAPTURE(sky, view, thing);
                for (const int samples : {1, 4}) check_alike(scene(thing), scene(""), {48, 32, samples}, 100);
            }
        }
    }
}

TEST_CASE("a dark sky and dark fog are dithered, so that each row's mean is its true level") {
    const int width = 256;
    const int height = 64;
    for (const std::string rest : {"", " fog=1\npl 0,0,-50 0,0,1 0,0,0", "\npl 0,0,-1 0,0,1 0,0,0 reflect=1"}) {
        // Two levels across the picture's height.
        const Scene scene = scene_from("C 0,0,0 0,0.5,-1 40\nsky 10,0,0 25,0,0" + rest);
        for (const int samples : {1, 16}) {
            CAPTURE(rest, samples);
            on_every_set([&] {
                const Framebuffer picture = picture_of(scene, {width, height, samples});
                const double pixel = 2 * std::tan(std::atan(1) * 20 / 45) / width;
                double worst_row = 0, worst_pixel = 0;
                for (int y = 0; y < height; ++y) {
                    double sum = 0;
                    for (int x = 0; x < width; ++x) {
                        const dvec3 ray =
                            normalize(dvec3((x + 0.5 - width / 2.0) * pixel, (height / 2.0 - y - 0.5) * pixel, 1));
                        const double error = red_at(picture, x, y) - (10 + 15 * dot(ray, normalize(dvec3(0, 1, 0.5))));
                        sum += error;
                        worst_pixel = std::max(worst_pixel, std::abs(error));
                    }
                    worst_row = std::max(worst_row, std::abs(sum / width));
                }
                CHECK(worst_row < 0.15);
                CHECK(worst_pixel < 1.02);
            });
        }
    }
}

TEST_CASE("dither leaves plain surfaces and an even sky exact") {
    for (const char* rest : {"sky 10,20,30 10,20,30", "sky 0,0,0 99,99,99\nA 1 255,255,255\npl 0,0,-1 0,0,1 10,20,30",
                             "sky day\nA 0.4 255,255,255\nsp 0,0,0 9 26,51,76"}) {
        for (const int samples : {1, 16}) {
            CAPTURE(rest, samples);
            on_every_set([&] {
                const Framebuffer picture = picture_of(std::string("C 0,0,0 0,0.5,-1 40\n") + rest, {64, 64, samples});
                CHECK(std::ranges::count(picture.pixels, 0x0A141EU) == 64 * 64);
            });
        }
    }
}
