// The path tracer's sources of light, against values that can be worked out by hand.

#include <numbers>

#include "render/paths.hpp"

using namespace minirt;
using namespace minirt::testing;
using std::numbers::pi;

namespace {

const std::string glowing = " 255,255,255 diffuse=0 emit=3\n";

/// The fraction of the floor patch's cosine-weighted sky that a level square fills, straight above it.
double square_form_factor(double side, double height) {
    const double x = side / 2 / std::hypot(side / 2, height);
    return 4 / pi * x * std::atan(x);
}

}  // namespace

TEST_CASE("a white matte surface that faces a light of brightness 1 shows 1") {
    for (const char* light :
         {"L 0,7,0 1", "L 0,7,0 1 radius=2", "spot 0,7,0 0,-1,0 30 1", "sun 0,-1,0 1", "sun 0,-1,0 1 angle=9",
          "sp 0,7,0 1 255,255,255 lamp=1 diffuse=0", "sq 0,7,0 0,1,0 5 255,255,255 lamp=1 diffuse=0"})
        check_green(floor_patch + light, 1, 1e-3, {4});
    check_green(floor_patch + "sun 3,-4,0 2", 1.6, 1e-3, {1});
    check_green(floor_patch + "L 0,6,0 1 falloff=3", 0.2, 1e-3, {1});
    check_green(floor_patch + "sp 0,6,0 1 255,255,255 lamp=1 falloff=3 diffuse=0", 0.2, 1e-3, {1});
    check_green(floor_patch + "spot 0,7,0 1,-1,0 30 1", 0, 0, {1});
    check_green(floor_patch + "L 0,7,0 1\nsp 0,3,0 1 0,0,0", 0, 0, {1});
}

TEST_CASE("colours are sRGB, and brightness is linear") {
    check_green(floor_patch + "L 0,7,0 0.5 0,128,0", 0.5 * linear_128, 1e-3, {1});
    check_green("C 0,1,0 0,-1,0 9\npl 0,0,0 0,1,0 0,128,0 diffuse=0.5\nsun 0,-1,0 1", 0.5 * linear_128, 1e-3, {1});
    check_green("C 0,1,0 0,-1,0 9\npl 0,0,0 0,1,0 0,128,0 emit=5", 5 * linear_128, 1e-3, {1});
    check_green("C 0,90,0 0,-1,0 60\npl 0,0,0 0,1,0 0,0,0 checker=255,255,255 tile=0.37\nsun 0,-1,0 1", 0.5, 0.06);
}

TEST_CASE("lights pass through glass, tinted") {
    const std::string sun = floor_patch + "sun 0,-1,0 1\n";
    check_green(sun + "sp 0,90,0 1 0,128,0 transmit=1", linear_128, 0.01, {4});
    check_green(sun + "mesh 0,90,0 0,1,0 1 0,128,0 transmit=0.5 diffuse=0 file=m.obj", 0.5 * linear_128, 0.01, {4});
}

TEST_CASE("many lights add up, seen directly or in a mirror") {
    std::string lights;
    double expected = 0;
    for (int n = 0; n < 40; ++n) {
        lights += fmt::format("L {},{},0 {}\n", n - 20, n % 7 - 1, 0.01 * (n + 1));
        expected += 0.01 * (n + 1) * std::max(n % 7 - 1, 0) / std::hypot(n - 20, n % 7 - 1);
    }
    check_green(floor_patch + lights, expected, 0.005);
    const std::string mirror = "C 0,0.05,0 0,0,1 1\nsq 0,0.05,0.05 0,-0.3826834,-0.9238795 0.002 0,0,0 reflect=1\n";
    check_green(mirror + "pl 0,0,0 0,1,0 255,255,255\n" + lights, expected, 0.005);
}

TEST_CASE("emitters of every shape light a floor as their form factors say") {
    check_green(floor_patch + "sp 0,4,0 2" + glowing, 3.0 / 16, 0.003);
    check_green(floor_patch + "sp 3,4,0 2" + glowing, 3 * 0.8 / 25, 0.003);
    check_green(floor_patch + "sp 0,1,0 9" + glowing, 3, 0.005);
    check_green(floor_patch + "pl 0,4,0 0,1,0" + glowing, 3, 0.003);
    const double square = 3 * square_form_factor(2, 3);
    for (const char* shape : {"sq 0,3,0 0,1,0 2", "sq 0,3,0 0,-1,0 2", "box 0,5,0 0,1,0 2 4 2"})
        check_green(fmt::format("{}{}{}", floor_patch, shape, glowing), square, 0.005);
    check_green(floor_patch + "tr -1,3,-1 1,3,-1 1,3,1" + glowing, square / 2, 0.005);
    check_green(with_mesh(floor_patch + "mesh 0,5,0 0,1,0 2 255,255,255 diffuse=0 emit=3 file=m.obj", cube_obj()),
                3 * square_form_factor(4, 3), 0.03, {256});
    for (const char* shape : {"di 0,3,0 0,1,0 2", "cy 0,4,0 0,1,0 2 2", "cone 0,5,0 0,-1,0 2 2"})
        check_green(fmt::format("{}{}{}", floor_patch, shape, glowing), 3.0 / 10, 0.01);
    // From its axis, a ring fills the band between two cones.
    const double middle = std::atan2(2, 3);
    const double half = std::asin(0.5 / std::hypot(2, 3));
    check_green(floor_patch + "torus 0,3,0 0,1,0 4 1" + glowing, 3 * std::sin(2 * middle) * std::sin(2 * half), 0.02);
}

TEST_CASE("an emitter shines with its pattern, and not through its holes") {
    const std::string panel = floor_patch + "sq 0,3,0 0,1,0 2 0,0,0 diffuse=0 emit=3 ";
    const double whole = 3 * square_form_factor(2, 3);
    check_green(panel + "checker=255,255,255", whole / 2, 0.03);
    check_green(with_texture(panel + "texture=t.ppm", 1, 1, [](int, int) { return 0xFF008000; }), whole * linear_128,
                0.005);
    check_green(with_texture(panel + "texture=t.ppm", 1, 1, [](int, int) { return 0x40FFFFFFU; }), whole * 64 / 255,
                0.08, {256});
}

TEST_CASE("emitters do not count towards the limit on lights") {
    std::string text = floor_patch;
    for (int n = 0; n < 1600; ++n)
        text += fmt::format("sq {},3,{} 0,1,0 0.25", (n % 40 - 19.5) / 4, std::floor(n / 40.0) / 4 - 4.875) + glowing;
    check_green(scene_from(text), 3 * square_form_factor(10, 3), 0.02);
}

TEST_CASE("with no sky, the ambient light is an even one that the camera sees as black") {
    check_green(floor_patch + "A 0.4 255,128,255", 0.4 * linear_128, 1e-3, {1});
    check_green("C 0,0,0 0,0,-1 50\nA 1 255,255,255\nsp 0,0,9 1 9,9,9", 0, 0, {1});
    check_green(floor_patch + "A 1 255,255,255\nsky 0,128,0 0,128,0 brightness=3", 3 * linear_128, 1e-3, {1});
    check_green(floor_patch + "A 1 255,255,255\nsp 0,4,0 4 0,0,0", 0.75, 0.005);
}

TEST_CASE("a panorama's sun lights a floor with little noise, and casts its shadow where the sky is turned") {
    // One texel, 44.3 degrees from the zenith, in the middle of the panorama: towards -z.
    const auto sunny = [](int x, int y) { return x == 128 && y == 31 ? 5000.0F : 0.25F; };
    const double zenith = 31.5 * pi / 128;
    const double sunlight = 4999.75 * std::pow(pi / 128, 2) * std::sin(zenith) * std::cos(zenith) / pi;
    const std::string stage = floor_patch + "sky day texture=t.ppm";
    check_green(with_panorama(stage, 256, sunny), 0.25 + sunlight, 0.01);
    const std::string blocker = "\nsp -20,20,0 4 0,0,0";
    check_green(with_panorama(stage + blocker, 256, sunny), 0.25 + sunlight, 0.01);
    check_green(with_panorama(stage + " turn=90 brightness=2" + blocker, 256, sunny), 0.5, 0.01);
}

TEST_CASE("a depth of N allows N bounces, and then direct light") {
    for (const int depth : {0, 1, 5}) {
        // Each surface on the way adds its own glow, and so does the one that the last is lit by.
        check_green("C 0,0,0 0,0,-1 50\nsp 0,0,0 9 255,255,255 emit=1 diffuse=0.5", 2 - std::pow(0.5, depth + 1), 0.01,
                    {64, depth});
        check_green("C 0,0,0 0,0,-1 50\nsp 0,0,0 9 255,255,255\nL 0,0,0 1", depth + 1, 1e-3, {4, depth});
    }
}

TEST_CASE("the light modes leave only the sky's light, or only that of objects") {
    const Scene scene = scene_from(floor_patch + "sky 255,255,255 255,255,255\nsun 0,-1,0 5\nsp 0,4,0 4" + glowing);
    const auto green_with = [&](LightMode lights) {
        View view = path_view_of(scene);
        view.lights = lights;
        return mean_of(passes_of(Renderer(scene), view, 8, 8).colour).g;
    };
    CHECK(green_with(LightMode::ambient) == Approx(0.75).epsilon(0.01));
    CHECK(green_with(LightMode::objects) == Approx(3 * 0.25).epsilon(0.01));
}

TEST_CASE("fog puts the sky in place of what is far away") {
    const double clear = std::exp(-1.5);
    check_green("C 0,0,0 0,0,-1 1\nsky 0,128,0 0,128,0 fog=2\npl 0,0,-3 0,0,1" + glowing,
                3 * clear + linear_128 * (1 - clear), 1e-3, {1});
}
