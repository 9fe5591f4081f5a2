// The modes that show one step of the work.

#include <set>

#include "minirt/render/heat_map.hpp"
#include "render/assets.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

Framebuffer in_mode(DisplayMode mode, const std::string& text) {
    return picture_of(with_mesh(text), {.width = 33, .height = 33, .mode = mode});
}

Pixel middle_of(const Framebuffer& picture) { return picture.row(16)[16] & 0xFFFFFF; }

}  // namespace

TEST_CASE("normal mode shows the normal that faces the ray, from black for -1 to white for 1") {
    on_every_set([] {
        for (const char* normal : {"0.6,0,0.8", "-0.6,0,-0.8"}) {
            const Framebuffer picture =
                in_mode(DisplayMode::normal, fmt::format("C 0,0,5 0,0,-1 60\nsky day\nsq 0,0,0 {} 1 9,9,9", normal));
            CHECK(distance(dvec3(levels_of(middle_of(picture))), dvec3(204, 127.5, 229.5)) < 1);
            CHECK(red_at(picture, 0, 0) == 0);
        }
    });
}

TEST_CASE("depth mode runs from white for the nearest to dark grey for the farthest, at any scale") {
    on_every_set([] {
        for (const double s : {1e-3, 1e5}) {
            const Framebuffer picture = in_mode(
                DisplayMode::depth,
                fmt::format(
                    "C 0,0,0 0,0,-1 6\npl 0,0,{} 0,0,1 9,9,9\nsq 0,0,{} 0,0,1 {} 9,9,9\nsq {},0,{} 0,0,1 {} 9,9,9",
                    -16 * s, -4 * s, 0.1 * s, 0.05 * s, -s, 0.03 * s));
            CHECK(red_at(picture, 31, 16) == 255);
            CHECK(middle_red(picture) == Approx(255 * 0.56).margin(1));
            CHECK(red_at(picture, 0, 0) == Approx(255 * 0.12).margin(1));
        }
    });
}

TEST_CASE("id mode gives each object one colour of its own") {
    std::string text = "C 0,0,20 0,0,-1 60\nmesh 0,5,0 0,1,0 3 9,9,9 file=m.obj\n";
    for (int n = 0; n < 6; ++n) text += fmt::format("sp {},0,0 2.5 9,9,9\n", 3 * n - 8);
    on_every_set([&] {
        const Framebuffer picture = in_mode(DisplayMode::id, text);
        CHECK(std::set<Pixel>(picture.pixels.begin(), picture.pixels.end()).size() == 8);
    });
}

TEST_CASE("shadow mode tells lit from blocked from facing away") {
    const std::string floor = "C 0,1,0 0,-1,0 9\npl 0,0,0 0,1,0 9,9,9\nsp 0,4,0 1 9,9,9\n";
    on_every_set([&] {
        CHECK(middle_of(in_mode(DisplayMode::shadow, floor + "L 9,9,0 0.1")) == 0xFFFFFF);
        CHECK(middle_of(in_mode(DisplayMode::shadow, floor + "L 0,9,0 1")) == 0);
        CHECK(middle_red(in_mode(DisplayMode::shadow, floor + "L 0,9,0 1\nL 9,9,0 1")) == Approx(127.5).margin(1));
        const glm::ivec3 behind = levels_of(middle_of(in_mode(DisplayMode::shadow, floor + "L 0,-9,0 1")));
        CHECK(behind.b > 2 * behind.g);
    });
}

TEST_CASE("cost mode counts the nodes and leaves that a ray visits") {
    const auto heat_of = [](int visits) { return heat_colour(visits * hottest_steps / double{hottest_cost}); };
    on_every_set([&] {
        const Framebuffer picture =
            in_mode(DisplayMode::cost, "C 0,0,9 0,0,-1 60\ncu 0,0,0 1 9,9,9\ncu 0,0,-3 1 9,9,9\ncu 3,0,0 1 9,9,9");
        CHECK(red_at(picture, 0, 0) == 0);
        CHECK(middle_of(picture) == heat_of(2));
        CHECK((picture.row(16)[21] & 0xFFFFFF) == heat_of(1));
        const Pixel mesh =
            middle_of(in_mode(DisplayMode::cost, "C 0,0,9 0,0,-1 60\nmesh 0,0,0 0,1,0 1 9,9,9 file=m.obj"));
        for (int visits = 0; visits <= 3; ++visits) CHECK(mesh != heat_of(visits));
    });
}

TEST_CASE("a view without shadows lights what is hidden from the light") {
    const Scene scene =
        scene_from("C 0,1,0 0,-1,0 9\npl 0,0,0 0,1,0 255,0,0\nsp 0,4,0 1 9,9,9\npl 0,6,0 0,1,0 9,9,9\nL 0,9,0 1");
    View view = view_of(scene);
    view.has_shadows = false;
    CHECK(middle_red(picture_of(Renderer(scene), view)) == 255);
}
