#include "render/pictures.hpp"
#include "render/random_scene.hpp"

using namespace minirt;
using namespace minirt::testing;

TEST_CASE("a torus of any thickness agrees with its quartic") {
    for (const char* sizes : {"4 S", "5 0.02", "3 2.9", "3 3", "2 3"}) {
        for (int seed = 0; seed < (effort + 2) / 3; ++seed)
            check_against_reference(RandomScene(seed).scene(4, {fmt::format("torus P D {} C", sizes)}, 2));
    }
}

TEST_CASE("a torus of glass or mirror agrees with the reference") {
    for (const char* material : {"reflect=0.8", "transmit=1"}) {
        for (const char* sizes : {"5 0.3", "4 2", "2 3"}) {
            const std::string text = RandomScene(1).scene(2, {fmt::format("torus P D {} C {}", sizes, material)});
            // Light that is trapped in a tube bounces chaotically: after more bounces, rounding decides where it is.
            check_against_reference(text + "sky 200,200,255 0,0,90", {64, 48, 1, 6}, 99.5);
        }
    }
}

TEST_CASE("a torus is closed and lit from inside") {
    for (const char* sizes : {"10 2", "10 9", "10 14"}) {
        for (const char* material : {"", "reflect=0.3"}) {
            const std::string text = fmt::format(
                "C 5,0.2,0 -0.2,0.1,-1 100\nsky 0,0,255 0,0,255\nA 0.1 255,0,0\nL 4.8,-0.3,-1 0.6\n"
                "torus 0,0,0 0,1,0 {} 255,0,0 {}",
                sizes, material);
            check_against_reference(text, {48, 32}, 99.5);
            on_every_set([&] { CHECK(red_range(picture_of(text)).first > 0); });
        }
    }
}

TEST_CASE("a torus may be exactly face-on or edge-on") {
    for (const char* axis : {"0,0,1", "0,1,0", "1,0,0"})
        check_against_reference(fmt::format("C 0,0,9 0,0,-1 40\nL 3,4,9 1\ntorus 0,0,0 {} 3 1 255,0,0", axis),
                                {75, 75});
}
