#include "render/pictures.hpp"
#include "render/random_scene.hpp"

using namespace minirt;
using namespace minirt::testing;

TEST_CASE("each shape agrees with the reference") {
    for (const std::string& shape : analytic_shapes) {
        for (int seed = 0; seed < (effort + 1) / 2; ++seed)
            check_against_reference(RandomScene(seed).scene(8, {shape}));
    }
}

TEST_CASE("every kind of light agrees with the reference") {
    const std::vector<std::string> lights{"L P F C",
                                          "L P F C falloff=S",
                                          "sun D F C",
                                          "spot P D A F C",
                                          "sp P 0.5 C lamp=F",
                                          "rect P D 1 2 C lamp=F",
                                          "sp P 0.5 C lamp=2 falloff=S"};
    for (int seed = 0; seed < 2 * effort; ++seed) {
        RandomScene random(seed);
        std::string text = random.stage();
        text += random.lines(4, lights);
        check_against_reference(text +
                                random.lines(20, analytic_shapes, 3, {"", "specular=F shininess=A", "diffuse=F"}));
    }
}

TEST_CASE("mirrors, glows, sky and fog agree with the reference") {
    for (int seed = 0; seed < 2 * effort; ++seed) {
        RandomScene random(seed);
        const std::string text =
            random.scene(20, analytic_shapes, 3, {"", "reflect=F", "reflect=1 specular=F", "emit=F"});
        check_against_reference(text + random.line(seed % 2 == 0 ? "sky C C" : "sky C C fog=A"),
                                {.depth = 1 + seed % 8});
    }
}

TEST_CASE("metal and roughness agree with the reference") {
    const std::vector<std::string> materials{"material=metal",
                                             "metallic=F",
                                             "metallic=F reflect=F roughness=F",
                                             "specular=1 roughness=F",
                                             "metallic=F transmit=F",
                                             "specular=F",
                                             ""};
    for (int seed = 0; seed < effort; ++seed) {
        RandomScene random(seed);
        const std::string text = random.scene(14, analytic_shapes, 3, materials);
        check_against_reference(text + random.line(seed % 2 == 0 ? "" : "sky C C fog=A brightness=F"),
                                {.depth = 1 + 2 * seed}, 99.6);
    }
}

TEST_CASE("shadow catchers agree with the reference") {
    for (int seed = 0; seed < effort; ++seed) {
        RandomScene random(seed);
        const std::string text = random.scene(
            20, analytic_shapes, 3, {"", "catch=yes", "catch=yes material=plastic", "reflect=F", "material=metal"});
        check_against_reference(text + random.line("pl 0,-3,0 0,1,0 C catch=yes") +
                                random.line(seed % 2 == 0 ? "sky C C" : "sky C C fog=A\nspot P D A F C"));
    }
}

TEST_CASE("glass agrees with the reference") {
    for (int seed = 0; seed < 2 * effort; ++seed) {
        const std::vector<std::string> materials{"", "transmit=F", "transmit=1 ior=1.33", "transmit=0.7 reflect=0.2"};
        check_against_reference(RandomScene(seed).scene(12, analytic_shapes, 3, materials) +
                                "sky 200,200,255 0,0,90\n");
    }
}

TEST_CASE("thousands of small objects agree with the reference") {
    for (int seed = 0; seed < (effort + 2) / 3; ++seed) {
        check_against_reference(RandomScene(seed).scene(500 * effort, {"sp P S C"}, 0.2));
        check_against_reference(RandomScene(seed).scene(300 * effort, analytic_shapes, 0.35, {"", "", "reflect=F"}));
    }
}

TEST_CASE("tiny and odd pictures agree with the reference") {
    for (const auto& [width, height] : {std::pair{1, 1}, {2, 3}, {15, 17}, {65, 63}, {257, 3}, {3, 130}})
        check_against_reference(RandomScene(width).scene(150, analytic_shapes, 1.5, {"", "reflect=F"}),
                                {width, height});
}

TEST_CASE("any field of view agrees with the reference, from among the objects too") {
    for (const double fov : {1.0, 20.0, 120.0, 170.0, 179.0}) {
        RandomScene random(static_cast<int>(fov));
        const std::string text = random.scene(100, analytic_shapes, 1.5, {""}, fov);
        check_against_reference(text);
        check_against_reference(fmt::format("C 0.1,0.2,0.3 1,-0.3,2 {} roll=25 handed=left\n{}", fov, text));
    }
}

TEST_CASE("lights close to surfaces agree with the reference") {
    for (int seed = 0; seed < effort; ++seed) {
        check_against_reference(RandomScene(seed).scene(60, analytic_shapes, 2) +
                                "L 1,-3.99,1 1\nL 0,1.001,0 1\nsp 0,0,0 2 255,255,255\n");
    }
}

TEST_CASE("a shifted or scaled scene gives the same picture") {
    const std::vector<std::string> materials{"", "", "reflect=F", "transmit=F", "specular=F"};
    for (int seed = 0; seed < (effort + 1) / 2; ++seed) {
        const auto draw = [&](double scale, double shift) {
            RandomScene random(seed, scale, shift);
            const std::string text = random.scene(25, analytic_shapes, 3, materials);
            return picture_of(text + random.lines(2, {"torus P D S S C", "sp P S C checker=C"}));
        };
        on_every_set([&] {
            const Framebuffer plain = draw(1, 0);
            CHECK(agreement(draw(1, 800000), plain) >= 99.8);
            CHECK(agreement(draw(1e-4, 0), plain) >= 99.8);
            CHECK(agreement(draw(1e6, 0), plain) >= 99.8);
            CHECK(agreement(draw(1e13, 0), plain) >= 99.8);
        });
    }
}
