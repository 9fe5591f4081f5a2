// Which glass a ray is in, and what glass does to shadows.

#include "render/assets.hpp"
#include "render/random_scene.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::string backdrop =
    "C 2,1,4 @0,0,0 50\nA 1 255,255,255\nsky 255,255,255 0,0,255\nmaterial g transmit=1\n"
    "pl 0,0,-3 0,0,1 200,0,0\nsp -1,0,-3 2 0,200,0\ncu -3,-1,-3 1 250,250,0\n";

/// One line of clear glass.
std::string glass(const std::string& shape, const std::string& attributes = "") {
    return fmt::format("{} 255,255,255 material=g {}\n", shape, attributes);
}

}  // namespace

TEST_CASE("clear glass under an even sky loses no light") {
    std::string panes;
    for (int z = 0; z < 5; ++z) panes += glass(fmt::format("box {0},{0},{0} 3,2.5,4 2 0.1 2", -0.3 * z));
    for (const std::string& things :
         {panes, glass("cone 0,1,0 0,-1,0 2 2"), glass("cu 0,0,0 2", "blur=0.3"), glass("cu 0,0,0 2", "ior=2.4"),
          glass("sp 0,0,0 2", "blur=1"), glass("cy 0,0,0 0,1,0 2 2"), glass("torus 0,0,0 0,1,0 2 0.8"),
          glass("mesh 0,0,0 0,1,0 1", "file=m.obj"), glass("cu 0,0,0 2") + glass("sp 1,0,0 2", "ior=1.2"),
          glass("cu 0,0,0 2") + "pl 0,-1.5,0 0,1,0 9,9,9 reflect=1"}) {
        const Scene scene =
            with_mesh("C 3,2.5,4 @0,0,0 40\nsky 200,200,200 200,200,200\nmaterial g transmit=1\n" + things);
        for (const int samples : {1, 4}) {
            CAPTURE(things, samples);
            on_every_set([&] {
                const auto [least, most] = red_range(picture_of(scene, {64, 64, samples}));
                CHECK(least >= 194);
                CHECK(most <= 201);
            });
        }
    }
}

TEST_CASE("a solid cut in two, or with more of the same glass inside, looks whole") {
    const std::string slab = glass("box 0,0,0 0,0,1 2 1 2");
    const std::vector<std::pair<std::string, std::string>> pairs{
        {glass("box 0,0,0.25 0,0,1 2 0.5 2") + glass("box 0,0,-0.25 0,0,1 2 0.5 2"), slab},
        {glass("box 0,0,-0.25 0,0,1 2 0.5 2") + glass("box 0,0,0.25 0,0,1 2 0.5 2"), slab},
        {glass("box 0,0,0.2 0,0,1 2 0.6 2") + glass("box 0,0,-0.2 0,0,1 2 0.6 2"), slab},
        {slab + slab, slab},
        {glass("cy 0,0.5,0 0,1,0 2 1") + glass("cy 0,-0.5,0 0,1,0 2 1"), glass("cy 0,0,0 0,1,0 2 2")},
        {glass("sp 0,0,0 2") + glass("sp 0,0,0 1"), glass("sp 0,0,0 2")},
        {slab + glass("torus 0,0,0 0,0,1 1 0.4"), slab},
        {slab + glass("mesh 0,0,0 0,1,0 0.4", "file=m.obj"), slab},
        {glass("sp 0,0,0 0.8", "ior=2") + slab, slab}};
    for (const auto& [parts, whole] : pairs) {
        INFO(parts);
        check_alike(with_mesh(backdrop + parts), scene_from(backdrop + whole), {}, 99.5);
        check_alike(with_mesh(backdrop + parts), scene_from(backdrop + whole), {48, 32, 4, 32, DisplayMode::march}, 97);
    }
}

TEST_CASE("a surface with the same glass on both sides uses up no depth") {
    std::string slices;
    for (int n = 0; n < 40; ++n) slices += glass(fmt::format("box 0,0,{} 0,0,1 2 0.03125 2", (n - 19.5) / 32));
    check_alike(backdrop + slices, backdrop + glass("box 0,0,0 0,0,1 2 1.25 2"), {48, 32}, 99.5);
    const std::string ball = backdrop + glass("sp 0,0,0 2");
    check_alike(ball + glass("sp 0,0,0 1"), ball, {48, 32, 1, 2});
}

TEST_CASE("the later solid fills the space, and bends light by the ratio of the two sides") {
    const std::string ball = glass("sp 0,0,0 2.4");
    const std::string bubble = ball + glass("sp 0,0,0 1.2", "ior=1");
    CHECK(agreement(picture_of(backdrop + bubble), picture_of(backdrop + ball)) < 95);
    for (const std::string& things :
         {bubble, glass("cy 0,0,0 0,1,0 1.6 2") + glass("cy 0,0.1,0 0,1,0 1.45 1.8", "ior=1.33"),
          glass("cu -0.5,0,0 1") + glass("cu 0.5,0,0 1", "ior=1.2"), ball + glass("sq 0,0,0 0,1,1 3", "ior=2.4"),
          ball + "sp 0,0,0 1 0,0,255 reflect=0.5", ball + "sp 0,0,0 1 255,99,99 transmit=1",
          glass("mesh 0,0,0 0,1,0 1.2", "file=m.obj smooth=0") + glass("cone 0,1,0 0,-1,0 1 1", "ior=1")}) {
        INFO(things);
        check_against_reference(with_mesh(backdrop + things), {64, 48}, 99.5);
    }
    // Light is trapped between the round side and the flat ones, and its later bounces are chaotic.
    const std::string cube = glass("cu 1,0,0 1.5", "ior=1.2");
    check_against_reference(backdrop + ball + cube, {64, 48, 1, 6}, 99.5);
    check_against_reference(backdrop + cube + ball, {64, 48, 1, 6}, 99.5);
}

TEST_CASE("a camera may start inside any glass") {
    for (const std::string& around :
         {glass("sp 1,1,3 4"), glass("cu 2,1,4 1,2,3 2"), glass("cy 2,1,4 0,1,0 2 2"), glass("cone 2,3,4 0,-1,0 3 3"),
          glass("mesh 1.5,1,4 0,1,0 1", "file=m.obj smooth=0"), glass("sp 1,1,3 6") + glass("cu 2,1,4 1", "ior=1"),
          glass("cu 2,1,4 1", "ior=1") + glass("sp 1,1,3 6")}) {
        INFO(around);
        check_against_reference(with_mesh(backdrop + around), {32, 24}, 99);
    }
    // Bounces in a tube are chaotic, so only the first few can be compared.
    check_against_reference(backdrop + glass("torus 0,1,4 0,1,0 4 2"), {32, 24, 1, 5}, 99);
}

TEST_CASE("a glass mesh's winding does not matter") {
    for (const std::string other : {"", "sp 1,0,0 1.5 255,255,255 transmit=1 ior=1.2"}) {
        const std::string stage = backdrop + other;
        for (const unsigned reversed : {0U, 0b111111U, 0b010110U}) {
            CAPTURE(other, reversed);
            check_alike(with_mesh(glass("mesh 0,0,0 0,1,0 1", "file=m.obj") + stage, cube_obj(reversed)),
                        scene_from(glass("cu 0,0,0 2") + stage), {}, 99.5);
        }
    }
    const std::string smooth = backdrop + glass("mesh 0,0,0 0,1,0 1", "file=m.obj");
    check_alike(with_mesh(smooth, globe("v {} {} {}\nv {} {} {}\nv {} {} {}\nf -1 -2 -3\n")), with_mesh(smooth), {},
                99.5);
}

TEST_CASE("a ray that runs out of depth inside glass sees the sky") {
    const std::string ball = "C 0,0,5 0,0,-1 1\nsky 250,0,0 250,0,0\nsp 0,0,0 2 204,0,0 transmit=1";
    on_every_set([&] {
        CHECK(middle_red(picture_of(ball, {1, 1, 1, 0})) == 0);
        CHECK(middle_red(picture_of(ball, {1, 1, 1, 1})) == Approx(250 * (0.04 + 0.96 * 0.8 * 0.8)).margin(1));
    });
    for (const int depth : {1, 2, 3, 5}) check_against_reference(backdrop + glass("cu 0,0,0 2"), {48, 32, 1, depth});
}

TEST_CASE("overlapping glass of all kinds agrees with the reference") {
    for (int seed = 0; seed < effort; ++seed) {
        const std::string text = RandomScene(seed).scene(
            10, analytic_shapes, 6, {"transmit=1", "transmit=1 ior=1.2", "transmit=F ior=1", "reflect=F"});
        check_against_reference(text + "sky 200,200,255 0,0,90", {48, 32}, 99.5);
    }
}

TEST_CASE("light through glass takes the colour of its texture or checks, once for each shape") {
    const std::string floor = "C 0.1,1,0.1 0,-1,0 4\npl 0,0,0 0,1,0 255,255,255\n";
    for (const char* light : {"L 0.1,10,0.1 1", "L 0.1,10,0.1 1 radius=0.1", "sun 0,-1,0 1"}) {
        for (const char* shape :
             {"sq 0,5,0 0,1,0 4 {}", "pl 0,5,0 0,1,0 {}", "sp 0.3,5,0.2 2 {}", "cu 0,5,0 2 {}",
              "tr -3,5,-3 3,5,-3 0,5,4 {}", "torus 0,5,0 1,0,0 3 1 {}", "mesh 0.3,5,0.2 0,1,0 1 {} file=m.obj"}) {
            for (const char* colour : {"255,102,0", "255,255,255 texture=t.ppm", "255,102,0 checker=255,102,0"}) {
                const std::string text =
                    fmt::format("{}{}\n{} transmit=0.8", floor, light, fmt::format(fmt::runtime(shape), colour));
                const Scene scene = with_texture(text, 2, 2, [](int, int) { return 0xFFFF6600; });
                INFO(text);
                on_every_set([&] { CHECK(coverage(picture_of(scene, {8, 8, 4}), 0xCC5200) == 100); });
            }
        }
    }
}

TEST_CASE("stained glass throws its pattern on the floor") {
    const std::string floor = "C 0,2,0 0,-1,0 90\npl 0,0,0 0,1,0 255,255,255";
    for (const char* pattern : {"255,0,0 checker=0,0,255 tile=1", "9,9,9 texture=t.ppm"}) {
        const auto scene = [&](const std::string& text) {
            return with_texture(text, 64, 64, [](int x, int y) { return opaque_alpha | 4 * x << 16 | 4 * y << 8; });
        };
        INFO(pattern);
        check_alike(scene(fmt::format("{}\nsun 0,-1,0 1\nsq 0,5,0 0,1,0 4 {} transmit=1", floor, pattern)),
                    scene(fmt::format("{}\nsun 0,-1,0 1\nsq 0,0,0 0,1,0 4 {}", floor, pattern)), {32, 32}, 100);
    }
}

TEST_CASE("rays through a few frosted spheres find what they find among many") {
    RandomScene random(9);
    std::string few = "C 0,0,5 0,0,-1 90\nA 1 255,255,255\n";
    std::string far_away;
    for (int n = 0; n < 12; ++n) {
        few += fmt::format("sp {},{},0 {} 255,255,255 transmit=1 ior=1 blur=1 emit=0.25\n", n % 4 * 2.2 - 3.3,
                           n / 4 * 2 - 2, random.between(0.7, 1.7));
    }
    for (int n = 0; n < 20; ++n) far_away += fmt::format("sp {},0,9000 0.01 0,0,0\n", n);
    check_alike(few, few + far_away, {192, 128, 2}, 99.97);
}
