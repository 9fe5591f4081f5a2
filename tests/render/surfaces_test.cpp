// Which surface shows, and which blocks the light.

#include "render/pictures.hpp"

using namespace minirt;
using namespace minirt::testing;

TEST_CASE("the camera is right-handed, with a horizontal field of view") {
    on_every_set([] {
        const Framebuffer picture = picture_of("C 0,0,0 0,0,-1 90\nsp 7.5,2.5,-10 0.2 255,0,0 emit=1", {4, 2});
        CHECK(std::ranges::equal(picture.pixels, std::vector<Pixel>{0, 0, 0, 0xFF0000, 0, 0, 0, 0}));
    });
}

TEST_CASE("of two surfaces that coincide, the later shows") {
    const std::vector<std::pair<std::string, std::string>> pairs{
        {"pl 0,0,0 0,1,0", "sq 0,0,0 0,1,0 3"},       {"pl 0,0,0 1,2,3", "di 3,0,-1 1,2,3 9"},
        {"pl 0,0,0 0,1,0", "pl 7,0,3 0,-1,0"},        {"pl 0,0,0 0,1,0", "cy 0,-1,0 0,1,0 3 2"},
        {"pl 0,0,0 0,1,0", "tr -2,0,0 2,0,1 0,0,-3"}, {"cu 0,-1,0 2", "rect 0,0,0 0,1,0 1 5"},
        {"cy 0,0,0 0,1,0 2 3", "cy 0,1,0 0,1,0 2 2"}, {"sp 0,0,0 3", "sp 0,0,0 3"},
        {"pl 0,0,0 0,1,0", "cone 0,-2,0 0,1,0 3 2"},  {"box 0,0,0 0,1,0 3 1 1", "box 0,0,0 0,1,0 1 1 3"}};
    for (const auto& [one, other] : pairs) {
        const std::string stage = "C 3,4,6 @0,0,0 50\nA 0.2 255,255,255\nL 2,9,4 0.8\n";
        check_against_reference(fmt::format("{}{} 255,0,0\n{} 0,0,255", stage, one, other), {}, 99.95);
        check_against_reference(fmt::format("{}{} 255,0,0\n{} 0,0,255", stage, other, one), {}, 99.95);
    }
}

TEST_CASE("a surface through the light does not block it") {
    const std::string floor = "C 0,1,0 0,-1,0 90\nL 1,5,0 1\npl 0,0,0 0,1,0 255,255,255\n";
    for (const char* through : {"pl 0,5,0 0,1,0", "pl 1,5,0 1,9,2", "sq 0,5,0 0,1,0 9", "sp 1,7,0 4",
                                "cy 0,6,0 0,1,0 5 2", "tr -5,5,-5 5,5,-5 0,5,9", "cu 0,7,0 4", "di 1,5,0 1,3,0 2"}) {
        INFO(through);
        on_every_set([&] { CHECK(agreement(picture_of(floor + through + " 9,9,9"), picture_of(floor)) == 100); });
    }
}

TEST_CASE("a surface through the eye does not block it") {
    const std::string ball = "C 0.1,0.3,5 0,0,-1 60\nA 1 255,255,255\nsp 0,0,0 4 255,0,0\n";
    for (const char* through :
         {"pl 0,0,5 0,0,1", "pl 0,0.3,0 0,1,0", "pl 0.4,0,5 1,1,7", "sq 0,0,5 0,0,1 4", "sp 0.1,0.3,7 4",
          "cy 0,0,6 0,0,1 3 2", "cu 0,0,6 2", "tr -3,-3,5 3,-3,5 0,3,5", "cone 0,0,7 0,0,-1 3 2"}) {
        INFO(through);
        on_every_set([&] { CHECK(agreement(picture_of(ball + through + " 0,255,0"), picture_of(ball)) == 100); });
    }
}

TEST_CASE("a flat shape blocks no part of a wide light, a lens or a grazing ray that it passes through") {
    const std::string stage = "A 0.1 255,255,255\npl 0,0,0 0,1,0 220,220,220\n";
    const std::string soft = stage + "C 0,3,8 0,-1,-1 55\nL 0,5,0 0.9 radius=0.5\n";
    const std::string lens = stage + "C 0,5,0 0,-1,-1 55 aperture=0.3 focus=7\nL 0,2,0 0.9\n";
    const std::string sharp = stage + "C 0,3,8 0,-2,-8 55\nL 0,3,0 0.9\n";
    on_every_set([&] {
        for (const char* flat :
             {"pl 0,5,0 0,1,0", "sq 0,5,0 0,1,0 99", "di 1,5,0 0,1,0 9", "tr -9,5,-9 9,5,-9 0,5,9"}) {
            INFO(flat);
            for (const std::string& text : {soft, lens})
                CHECK(agreement(picture_of(text + flat + " 9,9,9", {.samples = 4}), picture_of(text, {.samples = 4})) ==
                      100);
        }
        CHECK(agreement(picture_of(sharp + "sq 0,3,0 3,4,0 100 9,9,9", {401, 301}), picture_of(sharp, {401, 301})) ==
              100);
    });
}

TEST_CASE("glass that rests on a floor shows that floor") {
    for (const char* floor : {"pl 0,0,0 0,1,0", "sq 0,0,0 0,1,0 50", "cu 0,-25,0 50"}) {
        for (const char* eye : {"0,5,4", "0,0.5,8"}) {
            const std::string stage =
                fmt::format("C {} @0,0,0 30\nsky 255,255,255 255,255,255\n{} 0,255,0 emit=1\n", eye, floor);
            const auto glass_at = [&](double y) {
                return picture_of(
                    stage +
                    fmt::format("material g transmit=1\nsq -1,{},1 0,1,0 1 255,200,255 material=g\n"
                                "cu 0,{},0 0.5 255,200,255 material=g\ncy 1,{},0 0,1,0 1 0.5 255,200,255 material=g",
                                y, y + 0.25, y + 0.25));
            };
            CAPTURE(floor, eye);
            on_every_set([&] { CHECK(agreement(glass_at(0), glass_at(2e-4)) >= 99.8); });
        }
    }
}

TEST_CASE("thin glass bends no ray") {
    const std::string ball = "C 0,0,9 0,0,-1 40\nsp 1,0,-3 3 255,0,0 emit=1\n";
    for (const char* pane : {"pl 0,0,3 1,0,1", "sq 0,0,3 1,0,1 9", "cy 0,0,3 0,1,0 5 9"}) {
        const std::string text =
            fmt::format("{}{} 255,255,255 transmit=1{}", ball, pane, pane[0] == 'c' ? " caps=no" : "");
        on_every_set([&] { CHECK(coverage(picture_of(text), 0) == coverage(picture_of(ball), 0)); });
    }
}

TEST_CASE("glass tints a shadow once for each shape") {
    const std::string floor = "C 0,1,0 0,-1,0 20\nsun 0,-1,0 1\npl 0,0,0 0,1,0 255,255,255\n";
    const std::string ball = "sp 0,5,0 4 255,102,0 transmit=0.8\n";
    on_every_set([&] {
        CHECK(coverage(picture_of(floor + ball), 0xCC5200) == 100);
        CHECK(coverage(picture_of(floor + ball + "cu 0,9,0 2 255,255,255 transmit=0.5"), 0x662900) == 100);
        CHECK(coverage(picture_of(floor + ball + "pl 0,9,0 0,1,0 255,255,255 transmit=0.5"), 0x662900) == 100);
    });
}

TEST_CASE("facing mirrors add one glow for each bounce, and then end") {
    const std::string hall =
        "C 0,0,0 0,0,-1 40\nmaterial m reflect=1 emit=0.04\n"
        "pl 0,0,-1 0,0,1 250,0,0 material=m\npl 0,0,1 0,0,1 250,0,0 material=m";
    on_every_set([&] {
        for (const int depth : {0, 1, 8, 20}) CHECK(middle_red(picture_of(hall, {.depth = depth})) == 10 * (depth + 1));
    });
}

TEST_CASE("a camera inside glass, among mirrors, ends") {
    const std::string text =
        "C 0.5,0.2,0 1,0,-1 100\nsky 255,200,100 0,50,255\ncu 0,0,0 1,2,3 4 255,255,255 transmit=1\n"
        "sp 0,0,0 9 255,255,255 transmit=0.5 reflect=0.5";
    check_against_reference(text, {32, 24}, 99.5);
    check_against_reference(text, {16, 12, 1, 64}, 98);
}

TEST_CASE("a triangle among many blocks no part of a wide light or a lens that it passes through") {
    std::string others = "A 0.1 255,255,255\npl 0,0,0 0,1,0 255,255,255\n";
    for (int n = 0; n < 100; ++n) others += fmt::format("tr {0},1,50 {1},1,50 {0},3,50 9,9,9\n", n, n + 2);
    const std::string soft = "C 0,2,8 @0,0,4 30\nL 0,4,0 0.9 radius=1\n" + others;
    check_alike(soft + "tr -3,4,-3 3,4,-3 0,4,3 255,255,255", soft, {.samples = 4});
    const std::string lens = "C 0,2,8 @0,0,0 50 aperture=1 focus=8\nL 0,4,0 0.9\n" + others;
    check_alike(lens + "tr -3,1,8 3,1,8 0,5,8 255,0,0", lens, {.samples = 4});
}
