#include <cmath>
#include <glm/trigonometric.hpp>

#include "render/assets.hpp"

using namespace minirt;
using namespace minirt::testing;

TEST_CASE("what is lost in fog cannot be told from the sky") {
    for (const char* sky : {"200,200,200 0,0,200", "day", "night", "day texture=t.ppm"}) {
        for (const char* view : {"C 0,0,0 0,1,-1 60", "C 0,0,0 0,-1,-1 60\nsq 0,-1,-1 0,1,0 3 9,9,9 reflect=1"}) {
            const auto scene = [&](const char* thing) {
                return with_texture(fmt::format("{}\nA 1 255,255,255\nsky {} fog=5\n{}", view, sky, thing), 64, 32,
                                    [](int x, int y) { return opaque_alpha | 4 * x << 16 | y % 4 * 60; });
            };
            for (const char* thing : {"sp 0,100,-100 40 255,0,0", "pl 0,90,0 0,1,0 255,0,0 reflect=0.5"}) {
                CAPTURE(sky, view, thing);
                for (const int samples : {1, 4}) check_alike(scene(thing), scene(""), {48, 32, samples}, 100);
            }
        }
    }
}

TEST_CASE("a dark sky and dark fog are dithered, so that each small patch has the true mean") {
    const int samples = GENERATE(1, 16);
    const int side = 64;
    const int patch = 8;
    // It changes by about two levels from the top of the picture to the bottom.
    const auto true_level = [](int x, int y) {
        const double pixel = 2 * std::tan(glm::radians(5.0)) / side;
        const dvec3 ray = normalize(dvec3((x + 0.5 - side / 2.0) * pixel, (side / 2.0 - y - 0.5) * pixel, 1));
        return 10 + 15 * dot(ray, normalize(dvec3(0, 1, 0.5)));
    };
    for (const std::string rest : {"", " fog=1\npl 0,0,-50 0,0,1 0,0,0", "\npl 0,0,-1 0,0,1 0,0,0 reflect=1"}) {
        CAPTURE(rest, samples);
        on_every_set([&] {
            const Framebuffer picture =
                picture_of("C 0,0,0 0,0.5,-1 10\nsky 10,0,0 25,0,0" + rest, {side, side, samples});
            std::map<std::pair<int, int>, double> patch_errors;
            double worst_pixel = 0;
            for (int i = 0; i < side * side; ++i) {
                const double error = red_at(picture, i % side, i / side) - true_level(i % side, i / side);
                patch_errors[{i % side / patch, i / side / patch}] += error / (patch * patch);
                worst_pixel = std::max(worst_pixel, std::abs(error));
            }
            CHECK(worst_pixel < 1);
            CHECK(std::ranges::all_of(patch_errors, [](const auto& entry) { return std::abs(entry.second) < 0.1; }));
        });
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

TEST_CASE("turning the sky is turning the camera the other way") {
    for (const char* sky : {"day", "night", "day texture=t.ppm"}) {
        for (const char* hand : {"right", "left"}) {
            const auto scene = [&](const char* direction, int turn) {
                return with_texture(fmt::format("C 0,0,0 {} 100 handed={}\nsky {} turn={}", direction, hand, sky, turn),
                                    64, 32, [](int x, int y) { return opaque_alpha | 4 * x << 16 | 8 * y; });
            };
            CAPTURE(sky, hand);
            // A quarter turn by the right-hand rule brings -z to -x.
            check_alike(scene("-1,0.5,0", 90), scene("0,0.5,-1", 0));
            check_alike(scene("-1,0.5,0", -630), scene("0,0.5,-1", 0));
        }
    }
}

TEST_CASE("a dimmed float panorama shows what was over white") {
    for (const auto& [brightness, level] : {std::pair{"1", 255}, {"0.125", 188}, {"0.05", 124}}) {
        TextureImage image(2, 1);
        image.texels = {0xFFFFFFFF, 0xFFFFFFFF};
        image.linear.assign(6, 4);
        Scene scene = with_texture(fmt::format("C 0,0,0 0,0,-1 40\nsky day texture=t.ppm brightness={}", brightness), 1,
                                   1, [](int, int) { return 0U; });
        scene.textures[0].contents = std::make_shared<const TextureImage>(std::move(image));
        CHECK(middle_red(picture_of(scene)) == level);
    }
}
