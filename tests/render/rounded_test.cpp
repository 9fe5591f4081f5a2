// Rounded boxes and cylinders, and cones with a top or without caps.

#include "render/pictures.hpp"
#include "render/random_scene.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::vector<std::string> trimmed_shapes{"box P D S S S C spin=A round=0.2",
                                              "cu P D S C round=F",
                                              "cy P D S S C round=0.2",
                                              "cy P D S S C round=9",
                                              "cone P D S S C top=S",
                                              "cone P D 2 S C top=2",
                                              "cone P D S S C top=S caps=no",
                                              "cone P D S S C caps=no"};

}  // namespace

TEST_CASE("rounded shapes and truncated cones agree with the reference") {
    for (const std::string& shape : trimmed_shapes) {
        for (int seed = 0; seed < (effort + 2) / 3; ++seed)
            check_against_reference(RandomScene(seed).scene(8, {shape}));
    }
}

TEST_CASE("rounded shapes and truncated cones agree with the reference as glass, as mirrors and when marched") {
    for (int seed = 0; seed < (effort + 1) / 2; ++seed) {
        const std::string text = RandomScene(seed).scene(12, trimmed_shapes, 3, {"", "transmit=1", "reflect=F"});
        check_against_reference(text + "sky 200,200,255 0,0,90", {.depth = 5}, 99.5);
        check_against_reference(RandomScene(seed).scene(16, trimmed_shapes), {.mode = DisplayMode::march}, 99);
    }
}

TEST_CASE("a rounded shape or a truncated cone may be seen squarely, and from inside") {
    for (const char* shape : {"cu 0,0,0 0,0,1 3 255,0,0 round=0.5", "cy 0,0,0 0,0,1 3 3 255,0,0 round=0.5",
                              "cy 0,0,0 0,1,0 3 3 255,0,0 round=0.5", "cone 0,0,1.5 0,0,-1 3 3 255,0,0 top=2",
                              "cone 0,0,1.5 0,0,-1 3 3 255,0,0 top=3"}) {
        check_against_reference(fmt::format("C 0,0,9 0,0,-1 40\nL 3,4,9 1\n{}", shape), {75, 75});
        check_against_reference(fmt::format("C 0,0,0.5 0,0,-1 140\nL 0.3,0.4,0 1\n{}", shape), {75, 75});
    }
}

TEST_CASE("a radius may be tiny beside its shape, or huge beside the view") {
    for (const char* shape : {"cu 0,-1,0 2 255,0,0 round=1e-5", "cy 0,-1,0 0,1,0 2 2 255,0,0 round=1e-5",
                              "cu 0,-5000,0 10000 255,0,0 round=1", "cu 0,-1000,-600 0,1,0 2000 255,0,0 round=400",
                              "cy 0,-1000,-600 0,1,0 2000 2000 255,0,0 round=400"})
        check_against_reference(fmt::format("C 0.3,1.5,4 @0,0,0 70\nL 3,2,4 1\nsp 0,0.5,0 1 9,200,9\n{}", shape));
    // This one is too small for the reference.
    const std::string sharp = "C 0.3,1.5,4 @0,0,0 70\nL 3,2,4 1\ncu 0,-1,0 2 255,0,0";
    on_every_set([&] { CHECK(agreement(picture_of(sharp + " round=1e-9"), picture_of(sharp)) >= 99.8); });
}

TEST_CASE("shifted or scaled, rounded shapes give the same picture") {
    const auto draw = [&](double scale, double shift) {
        RandomScene random(1, scale, shift);
        const std::string text =
            random.scene(6, {"cy P D S S C round=S", "cone P D S S C top=S"}, 3, {"", "transmit=F"});
        return picture_of(text + random.lines(6, {fmt::format("cu P D {} C round=S", 2 * scale)}, 0.7));
    };
    on_every_set([&] {
        const Framebuffer plain = draw(1, 0);
        CHECK(agreement(draw(1, 800000), plain) >= 99.8);
        CHECK(agreement(draw(1e-4, 0), plain) >= 99.8);
        CHECK(agreement(draw(1e13, 0), plain) >= 99.8);
    });
}

TEST_CASE("a pattern on a rounded shape's faces is the sharp shape's") {
    for (const char* shape : {"cu 0,0,0 2", "cy 0,0,0 0,1,0 2 2"}) {
        const std::string text = fmt::format("C 3,3,4 @0,0,0 40\nA 1 255,255,255\n{} 255,0,0 checker=0,0,255", shape);
        on_every_set([&] { CHECK(agreement(picture_of(text + " round=0.02"), picture_of(text)) > 98); });
    }
}
