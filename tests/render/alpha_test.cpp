#include "render/assets.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// Every texel is red, with this alpha.
Scene with_alpha(const std::string& text, Texel alpha) {
    return with_texture(text, 4, 4, [=](int, int) { return alpha << 24 | 0xFF0000; });
}

/// The image's top half is a hole, whose texels are green. The rest is red.
Scene with_open_top(const std::string& text) {
    return with_texture(text, 64, 64, [](int, int y) { return y < 32 ? 0x0000FF00U : 0xFFFF0000U; });
}

}  // namespace

TEST_CASE("a wholly transparent shape shows in neither the picture, a mirror nor a shadow") {
    const std::string stage =
        "C 2,3,6 @0,0,0 60\nA 0.2 255,255,255\nL -2,9,3 0.8 radius=0.3\nsky 0,0,255 0,0,255\n"
        "pl 0,-2,0 0,1,0 200,200,200\nsq 0,0,-3 0,0,1 6 9,9,9 reflect=1\n";
    for (const char* shape :
         {"sq 0,0,0 0,1,1 2 {}", "pl 0,1,0 0,1,0 {}", "sp 0,0,0 2 {}", "cu 0,0,0 2 {}", "cy 0,0,0 0,1,0 2 2 {}",
          "cone 0,1,0 0,-1,0 2 2 {}", "di 0,0,0 0,1,1 2 {}", "tr -1,0,0 1,0,0 0,1,-1 {}", "torus 0,0,0 0,1,0 2 1 {}",
          "mesh 0,0,0 0,1,0 1 {} file=m.obj", "sp 0,0,0 2 {} transmit=1"}) {
        const Scene scene = with_alpha(stage + fmt::format(fmt::runtime(shape), "255,255,255 texture=t.ppm"), 0);
        INFO(shape);
        for (const Shot& shot :
             {Shot{}, Shot{48, 32, 4}, Shot{.mode = DisplayMode::flat}, Shot{.mode = DisplayMode::march}}) {
            CAPTURE(shot.samples, shot.mode);
            check_alike(scene, scene_from(stage), shot);
        }
    }
}

TEST_CASE("a cut-out has the outline and the shadow of its opaque part, with no fringe") {
    const std::string stage = "C 1,2,6 @0,-1,0 50\nA 0.2 255,255,255\nL -1,5,4 0.8\npl 0,-2,0 0,1,0 0,0,255\n";
    const Scene cut = with_open_top(stage + "sq 0,0,0 0,0,1 2 255,255,255 texture=t.ppm");
    check_alike(cut, scene_from(stage + "rect 0,-0.5,0 0,0,1 2 1 255,0,0"));
    on_every_set([&] {
        CHECK(std::ranges::none_of(picture_of(cut, {.samples = 4}).pixels, [](Pixel p) { return levels_of(p).g > 0; }));
    });
}

TEST_CASE("partly transparent texels blend over a pixel's samples, and so do their shadows") {
    const std::string leaf = "sq 0,5,0 0,1,0 9 255,255,255 texture=t.ppm\n";
    for (const Texel alpha : {32U, 128U, 200U}) {
        const double opacity = alpha / 255.0;
        const auto level = [&](const std::string& text) {
            return middle_red(picture_of(with_alpha(text, alpha), {3, 3, 256}));
        };
        CAPTURE(alpha);
        on_every_set([&] {
            CHECK(level("C 0,9,0 0,-1,0 9\nA 1 255,255,255\n" + leaf) == Approx(255 * opacity).margin(4));
            CHECK(level("C 0,1,0 0,-1,0 9\nsun 0,-1,0 1\npl 0,0,0 0,1,0 255,0,0\n" + leaf) ==
                  Approx(255 * (1 - opacity)).margin(4));
            // Two layers cover more than one does.
            CHECK(level("C 0,9,0 0,-1,0 9\nA 1 255,255,255\nsq 0,4,0 0,1,0 9 9,9,9 texture=t.ppm\n" + leaf) ==
                  Approx(255 * opacity * (2 - opacity)).margin(12));
        });
    }
}

TEST_CASE("a decal exactly on a wall shows the wall through its holes") {
    for (const char* wall : {"pl 0,0,0 0,0,1", "sq 0,0,0 0,0,1 9", "cu 0,0,-4 8"}) {
        const std::string stage = fmt::format("C 1,1,4 @0,0,0 50\nA 0.2 255,255,255\nL 2,3,5 0.8\n{} 0,0,255\n", wall);
        INFO(wall);
        check_alike(with_open_top(stage + "sq 0,0,0 0,0,1 2 255,255,255 texture=t.ppm"),
                    scene_from(stage + "rect 0,-0.5,0 0,0,1 2 1 255,0,0"));
    }
}

TEST_CASE("the far side of a solid shows through its holes") {
    const std::string stage = "A 1 255,255,255\nsky 0,0,255 0,0,255\n";
    for (const char* shape : {"sp 0,0,0 2 9,9,9", "cy 0,0,0 0,1,0 2 2 9,9,9 caps=no"}) {
        const auto seen_at = [&](const char* target, DisplayMode mode) {
            const std::string text = fmt::format("C 0,3,5 @{} 1\n{}{} texture=t.ppm", target, stage, shape);
            return picture_of(with_open_top(text), {4, 4, 1, 8, mode});
        };
        INFO(shape);
        on_every_set([&] {
            for (const DisplayMode mode : {DisplayMode::trace, DisplayMode::march}) {
                CHECK(coverage(seen_at("0,0,0", mode), 0xFF0000) == 100);
                CHECK(coverage(seen_at("0,0.9,0", mode), 0x0000FF) == 100);
            }
        });
    }
}

TEST_CASE("a plane with holes shades what is seen through them") {
    const std::string stage = "C 0,4,0.3 0,-1,0.01 70\nA 0.1 255,255,255\nL 0.7,5,3 0.9\npl 0,0,0 0,1,0 255,255,255\n";
    const Scene scene = with_open_top(stage + "pl 0,2,0 0,1,0 255,255,255 texture=t.ppm tile=2");
    on_every_set([&] {
        // Only the floor has any green, and only in a shadow is that the ambient light's alone.
        const Framebuffer picture = picture_of(scene);
        CHECK(coverage(picture, 0x1A1A1A) > 5);
    });
}
