#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "minirt/render/heat_map.hpp"
#include "render/pictures.hpp"
#include "render/random_scene.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::string mountains =
    "A 0.3 255,255,255\nsun 2,-1,-1 0.8\nsky 255,0,255 255,0,255\nterrain 0,0,0 200 36 80,120,55 ";

}  // namespace

TEST_CASE("marching agrees with tracing") {
    for (int seed = 0; seed < effort; ++seed) {
        const std::string text = RandomScene(seed).scene(20, analytic_shapes, 3, {"", "", "specular=F", "reflect=0.3"});
        check_against_reference(text, {.mode = DisplayMode::march}, 99);
    }
}

TEST_CASE("a marched shape keeps its outline when seen from afar") {
    const auto from = [](double distance, const std::string& shape, DisplayMode mode) {
        const double fov = glm::degrees(2 * std::atan(1.6 / distance));
        return picture_of(
            fmt::format("C 0,{0},{1} @0,0,0 {2}\n{3} 255,0,0 emit=1", 0.6 * distance, 0.8 * distance, fov, shape),
            {.mode = mode});
    };
    on_every_set([&] {
        for (const char* shape : {"torus 0,0,0 0,1,0 2 0.5", "cu 0,0,0 1.5"})
            CHECK(agreement(from(1e4, shape, DisplayMode::march), from(200, shape, DisplayMode::trace)) > 99);
        const char* bulb = "bulb 0,0,0 0,1,0 2";
        CHECK(std::abs(coverage(from(1e4, bulb, DisplayMode::trace), 0) -
                       coverage(from(200, bulb, DisplayMode::trace), 0)) < 0.5);
    });
}

TEST_CASE("the heat map is black where no ray marches, and warmer where rays graze") {
    on_every_set([] {
        const Framebuffer heat =
            picture_of("C 0,0,5 0,0,-1 60\nsp 0,0,0 2 9,9,9", {101, 101, 1, 8, DisplayMode::steps});
        CHECK(heat.row(0)[0] == heat_colour(0));
        CHECK((heat.row(50)[50] == heat_colour(1) || heat.row(50)[50] == heat_colour(2)));
        CHECK(levels_of(heat.row(50)[67]).b > levels_of(heat.row(50)[50]).b);
    });
}

TEST_CASE("a seed gives the same land on every instruction set, and another seed other land") {
    const std::string text = "C 0,50,110 @0,0,0 60\n" + mountains;
    const Framebuffer first = picture_of(text + "seed=7");
    on_every_set([&] { CHECK(agreement(picture_of(text + "seed=7"), first) > 98); });
    CHECK(agreement(picture_of(text + "seed=8"), first) < 60);
}

TEST_CASE("land has no holes, and every march on it ends") {
    for (int seed = 1; seed <= (effort + 1) / 2; ++seed) {
        const std::string land = mountains + fmt::format("seed={}", seed);
        const double ground = Renderer(scene_from(land)).pick({0, 50, 0}, {0, -1, 0}).value_or(Pick{}).point.y;
        const std::string standing = fmt::format("C 0,{},0 1,0,2 80\n{}", ground + 0.5, land);
        on_every_set([&] {
            CHECK(coverage(picture_of("C 0,60,30 0,-3,-1 70\n" + land), 0xFF00FF) == 0);
            CHECK(coverage(picture_of(standing, {.mode = DisplayMode::steps}), unconverged_colour) == 0);
        });
    }
}

TEST_CASE("a slanting ray hits the land where an upright one does") {
    RandomScene random(1);
    on_every_set([&] {
        const Renderer renderer(scene_from(mountains));
        for (int i = 0; i < 20 * effort; ++i) {
            const dvec3 eye{random.between(-30, 30), 25, random.between(-30, 30)};
            const dvec3 point = renderer.pick(eye, {random.between(-1, 1), -0.8, 1}).value_or(Pick{}).point;
            const dvec3 below = renderer.pick({point.x, 25, point.z}, {0, -1, 0}).value_or(Pick{.point = eye}).point;
            CHECK(std::abs(point.y) <= 18);
            CHECK(distance(point, below) < 0.15);
        }
    });
}

TEST_CASE("a bulb of any power is solid, within its diameter, and converges") {
    for (const double power : {2.0, 3.0, 7.5, 8.0, 64.0}) {
        const std::string stage = "C 2,3,4 @0,0,0 40\nA 1 255,255,255\n";
        const std::string bulb = stage + fmt::format("bulb 0,0,0 0,1,0 2 255,0,0 power={}\n", power);
        CAPTURE(power);
        on_every_set([&] {
            CHECK(middle_red(picture_of(bulb)) > 0);
            CHECK(coverage(picture_of(bulb, {.mode = DisplayMode::steps}), unconverged_colour) == 0);
            const std::string ball = "sp 0,0,0 2 0,0,255";
            CHECK(picture_of(bulb + ball) == picture_of(stage + ball));
        });
    }
}

TEST_CASE("a bulb's whole powers continue its fractional ones") {
    const std::string bulb = "C 2,3,4 @0,0,0 30\nsky 255,255,255 255,255,255\nbulb 0,0,0 0,1,0 2 0,0,0 power=";
    on_every_set([&] { CHECK(agreement(picture_of(bulb + "5"), picture_of(bulb + "5.0001")) > 99.5); });
}

TEST_CASE("spheres that share a leaf are marched too") {
    std::string text = "C 0,0,5 0,0,-1 60\nsp 0,0,0 2 9,9,9\n";
    for (int n = 0; n < 40; ++n) {
        text += fmt::format("sp {},3,-9 1 9,9,9\n", 2 + n);
        if (n % 13 != 0) continue;
        on_every_set([&] {
            CHECK(picture_of(text, {101, 101, 1, 8, DisplayMode::steps}).row(50)[50] != heat_colour(0));
        });
    }
}
