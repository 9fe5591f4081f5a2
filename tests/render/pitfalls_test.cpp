// Faults that other ray tracers have had.

#include <cmath>

#include "render/pictures.hpp"
#include "render/random_scene.hpp"

using namespace minirt;
using namespace minirt::testing;

TEST_CASE("a camera may look straight down or up") {
    const std::string things = "A 0.2 255,255,255\nL 3,8,2 0.8\nsp 1,0,2 3 255,0,0\ncu -2,0,0 2 0,255,0\n";
    check_against_reference("C 0,10,0 0,-1,0 70\n" + things);
    check_against_reference("C 0,-10,0 0,1,0 70\n" + things);
}

TEST_CASE("a huge sphere is clean ground, and a far light keeps contact shadows") {
    const std::string things = "C 0,2,9 @0,1,0 60\nA 0.2 255,255,255\nsp 0,1,0 2 255,0,0\nsp 2,0.05,4 0.1 0,0,255\n";
    for (const char* light : {"L 5,9,3 0.8\n", "L 60000000,70000000,30000000 0.8\n"}) {
        check_against_reference(things + light + "sp 0,-100000,0 200000 200,200,200\n");
        check_against_reference(things + light + "pl 0,0,0 0,1,0 200,200,200\n");
    }
}

TEST_CASE("a far backdrop keeps the shadows of things near the light") {
    check_against_reference(
        "C -500,0,0 1,0,0 70\nL -80,0,0 1\npl 100000000,0,0 1,0,0 255,255,255\nsp 0,0,0 40 255,0,0");
}

TEST_CASE("a horizon through the centres of pixels is straight") {
    for (const char* direction : {"0,0,1", "1,0,2", "-3,0,1"}) {
        const std::string text = fmt::format("C 0,1,0 {} 70\nA 1 255,255,255\npl 0,0,0 0,1,0 255,0,0", direction);
        on_every_set([&] {
            const Framebuffer picture = picture_of(text, {98, 55});
            CHECK(std::ranges::count(picture.pixels, 0xFF0000U) == 98 * 27);
        });
    }
}

TEST_CASE("rays that run exactly along a face pass it") {
    for (const std::string shape : {"cy 0,0,0 0,1,0 2 2", "cu 0,0,0 2"}) {
        on_every_set([&] {
            const Framebuffer picture =
                picture_of("C 0,1,-5 0,0,1 60\nA 1 255,255,255\n" + shape + " 255,0,0", {101, 75});
            CHECK(std::ranges::count(picture.row(37), 0U) == 101);
            CHECK(red_at(picture, 50, 38) == 255);
        });
    }
}

TEST_CASE("a narrow spot, a long cone and a far eye keep their light and shade") {
    const std::string floor = "A 0.1 255,255,255\npl 0,0,0 0,1,0 220,220,220\n";
    const std::string near = floor + "C 0,3,8 0,-2,-8 55\n";
    check_against_reference(near + "spot 0,4000,0 0,-1,0 0.05 0.9");
    check_against_reference(near + "L -5,9,6 0.8\ncone -1e6,1,0 1,0,0 2 2e6 255,160,60\nsp 0,2.5,1 1 0,0,255");
    // From so far, float32 moves the shadow's edge by a part of a pixel. The whole shadow is 2% of the picture.
    check_against_reference(floor + "C 0,3000,8000 0,-3,-8 0.1\nL 0,3,0 0.9\nsq 0,2.9,0 0,1,0 0.1 255,0,0", {}, 99);
}

TEST_CASE("walls are lit from inside") {
    for (const char* room : {"sp 0,0,0 20", "cy 0,0,0 0,1,1 20 20", "cu 0,0,0 20", "cone 0,20,0 0,-1,0 40 30"}) {
        const std::string text = fmt::format("C 0,0,3 0,0.1,-1 90\nL 1,2,0 1\n{} 255,255,255", room);
        check_against_reference(text);
        CHECK(coverage(picture_of(text), 0) == 0);
    }
}

TEST_CASE("a light behind a plane leaves it ambient, and a ceiling above the light shades nothing") {
    const std::string floor = "C 0,1,0 0,-1,0 60\nA 0.2 255,255,255\npl 0,0,0 0,1,0 255,255,255\n";
    on_every_set([&] {
        CHECK(coverage(picture_of(floor + "L 0,-3,0 1"), 0x333333) == 100);
        CHECK(picture_of(floor + "L 0,3,0 0.5\npl 0,4,0 0,1,0 9,9,9") == picture_of(floor + "L 0,3,0 0.5"));
        CHECK(picture_of(floor + "L 0,3,0 0.5\nsq 0,4,0 0,1,0 50 9,9,9") == picture_of(floor + "L 0,3,0 0.5"));
    });
}

TEST_CASE("a cylinder or cone may be exactly end-on or side-on") {
    for (const char* shape : {"cy", "cone"}) {
        for (const char* axis : {"0,0,1", "0,0,-1", "0,1,0", "1,0,0"}) {
            const std::string text =
                fmt::format("C 0,0,9 0,0,-1 50\nA 1 255,255,255\n{} 0,0,0 {} 3.1 2 255,0,0", shape, axis);
            check_against_reference(text, {101, 101}, shape == std::string("cy") ? 100 : 99.98);
        }
    }
}

TEST_CASE("a glass cylinder seen obliquely has no black patches") {
    const std::string text =
        "C 4,5,6 @0,0,0 35\nsky 255,255,255 255,255,255\ncy 0,0,0 0,1,0 3 3 255,255,255 transmit=1";
    check_against_reference(text);
    on_every_set([&] { CHECK(coverage(picture_of(text), 0) < 0.1); });
}

TEST_CASE("axis-aligned triangles do not vanish") {
    std::string text = "C 9,8,11 @2,2,2 50\nA 0.3 255,255,255\nL 5,20,9 0.7\n";
    for (int i = 0; i < 60; ++i) {
        const int x = i % 4, y = i / 4 % 4, z = i / 16;
        text += fmt::format("tr {0},{1},{2} {3},{1},{2} {0},{4},{2} 255,0,0\n", x, y, z, x + 0.7, y + 0.7);
        text += fmt::format("tr {0},{1},{2} {3},{1},{2} {0},{1},{4} 0,255,0\n", x, y, z, x + 0.7, z + 0.7);
    }
    check_against_reference(text);
}

TEST_CASE("a centred sphere is round in a wide picture and in a tall one") {
    for (const auto& [width, height] : {std::pair{400, 100}, {100, 400}}) {
        const double radius = std::tan(std::asin(0.1)) * width / 2;
        const Framebuffer picture = picture_of("C 0,0,10 0,0,-1 90\nsp 0,0,0 2 255,0,0 emit=1", {width, height});
        int wrong = 0;
        for (int i = 0; i < width * height; ++i) {
            const int row = i / width;
            const bool inside = std::hypot(i % width + 0.5 - width / 2.0, row + 0.5 - height / 2.0) < radius;
            wrong += inside == (picture.pixels[i] != 0) ? 0 : 1;
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("a lamp on a stem lights the floor as a bare lamp does") {
    const std::string stage = "C 0,0.5,5 0,-1,0 60\npl 0,0,0 0,1,0 200,200,200\n";
    for (const char* shape : {"sp 0,2,0 0.3", "cu 0,2,0 0.3", "cy 0,2,0 0,1,0 0.3 0.3"}) {
        const std::string lamp = stage + shape + " 255,230,180 lamp=1\n";
        // A stem from above, and a core, both end inside the lamp.
        for (const char* other : {"cy 0,3,0 0,1,0 0.05 2 60,60,60", "sp 0,2,0 0.1 9,9,9"}) {
            for (const int samples : {1, 16}) check_alike(lamp + other, lamp, {32, 32, samples}, 100);
        }
        const std::string standing = lamp + "cy 0,1,0 0,1,0 0.05 2 60,60,60";
        check_against_reference("C 0,3,8 @0,0.5,0 60\n" + standing);
        INFO(standing);
        on_every_set([&] {
            CHECK(agreement(picture_of(standing, {32, 32, 16}), picture_of(standing, {32, 32, 256})) >= 99);
        });
    }
}

TEST_CASE("a telephoto lens keeps light and shade") {
    for (int seed = 0; seed < effort; ++seed) {
        RandomScene random(seed);
        const std::string text = random.scene(12, analytic_shapes, 3, {"", "specular=F", "reflect=0.5"});
        const double x = random.between(-9000, 9000);
        check_against_reference(fmt::format("C {},4500,16800 @0,0,0 0.05\nsun -0.1,-0.7,0.1 0.3\n{}", x, text), {},
                                99.5);
    }
}
