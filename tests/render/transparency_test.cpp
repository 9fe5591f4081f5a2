// Pictures with alpha, and shadow catchers, in the modes other than `path`.

#include <numbers>

#include "render/pictures.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

Framebuffer transparent_picture(const std::string& text, const Shot& shot) {
    const Scene scene = scene_from(text);
    View view = view_of(scene, shot);
    view.is_transparent = true;
    return picture_of(Renderer(scene), view, shot);
}

int alpha_of(Pixel pixel) { return static_cast<int>(pixel >> 24); }

}  // namespace

TEST_CASE("alpha is the fraction of a pixel that shapes cover, and no sky bleeds into their edges") {
    const std::string text = "C 0,0,1 0,0,-1 90\nA 1 255,255,255\nsky 0,255,0 0,0,255\ndi 0,0,0 0,0,1 1 200,100,50";
    const DisplayMode mode = GENERATE(DisplayMode::trace, DisplayMode::flat, DisplayMode::march, DisplayMode::steps);
    on_every_set([&] {
        const Framebuffer picture = transparent_picture(text, {.width = 70, .height = 50, .samples = 16, .mode = mode});
        CHECK(picture.has_alpha);
        double area = 0;
        int partial = 0;
        int miscoloured = 0;
        for (const Pixel pixel : picture.pixels) {
            area += alpha_of(pixel) / 255.0;
            partial += alpha_of(pixel) % 255 != 0 ? 1 : 0;
            miscoloured += alpha_of(pixel) > 0 && levels_of(pixel) != glm::ivec3(200, 100, 50) ? 1 : 0;
        }
        CHECK(area == Approx(std::numbers::pi * 17.5 * 17.5).epsilon(0.005));
        CHECK(partial > 80);
        if (mode != DisplayMode::steps) CHECK(miscoloured == 0);
    });
}

TEST_CASE("a mirror in a transparent picture still shows the sky") {
    on_every_set([&] {
        const Framebuffer picture =
            transparent_picture("C 0,0,1 0,0,-1 40\nsky 10,20,30 10,20,30\npl 0,0,0 0,0,1 9,9,9 reflect=1", {});
        CHECK(std::ranges::count(picture.pixels, 0xFF0A141EU) == std::ssize(picture.pixels));
    });
}

TEST_CASE("a shadow catcher is as opaque as the light that it loses") {
    // A quarter of the floor is under a roof, which is behind the camera.
    const std::string stage =
        "C 0,1,0 0,-1,0 60\nA 0.2 255,255,255\nsun 0,-1,0 0.6\nsky 200,100,40 200,100,40\n"
        "pl 0,0,0 0,1,0 255,0,0 catch=yes\n";
    for (const auto& [roof, lost] : {std::pair{"9,9,9", 0.75}, {"255,255,255 transmit=0.6", 0.3}}) {
        const std::string text = stage + "sq 50,2,50 0,1,0 100 " + roof;
        on_every_set([&, lost = lost] {
            const Framebuffer picture = transparent_picture(text, {.samples = 4});
            const auto [lit, shaded] = std::ranges::minmax(picture.pixels);
            CHECK(lit == 0);
            CHECK(alpha_of(shaded) == Approx(255 * lost).margin(1));
            CHECK(levels_of(shaded) == glm::ivec3(0));
            CHECK(red_range(picture_of(text)) == std::pair(int(200.5 - 200 * lost), 200));
        });
    }
}

TEST_CASE("a shadow catcher with no shadow on it cannot be seen") {
    for (const char* lights : {"", "L 1,3,2 0.8 255,0,0 falloff=2", "A 0.1 9,9,255\nspot 0,3,0 0,-1,0 40 1"}) {
        const std::string stage = fmt::format("C 0,1,4 0,0,-1 70\nsky day\n{}\n", lights);
        for (const DisplayMode mode : {DisplayMode::trace, DisplayMode::flat})
            check_alike(stage + "pl 0,0,0 0,1,0 255,0,0 catch=yes material=glass", stage, {.mode = mode}, 100);
    }
}
