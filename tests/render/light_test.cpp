// Light against values worked out from its laws.

#include <cmath>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "render/pictures.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// The red level of the origin, on a white floor, seen from just above it.
int floor_level(const std::string& rest, const Shot& shot = {1, 1}) {
    return middle_red(picture_of("C 0,0.1,0 0,-1,0 0.1\npl 0,0,0 0,1,0 255,255,255\n" + rest, shot));
}

auto near_level(double fraction, double within = 1) { return Approx(255 * fraction).margin(within); }

}  // namespace

TEST_CASE("falloff and a spot's cone scale a light") {
    on_every_set([] {
        CHECK(floor_level("L 3,4,0 0.5") == near_level(0.4));
        CHECK(floor_level("L 0,4,0 1 falloff=4") == near_level(0.5));
        CHECK(floor_level("L 0,6,0 1 falloff=2") == near_level(0.1));
        CHECK(floor_level("spot 4,4,0 0,-1,0 101 1") == near_level(std::sqrt(0.5)));
        CHECK(floor_level("spot 4,4,0 0,-1,0 94.7 1") == near_level(std::sqrt(0.5) / 2, 6));
        CHECK(floor_level("spot 4,4,0 0,-1,0 89 1") == 0);
    });
}

TEST_CASE("fog thickens exponentially with distance") {
    on_every_set([] {
        for (const int d : {1, 10, 30}) {
            const std::string text =
                fmt::format("C 0,0,0 0,0,-1 9\nsky 255,0,0 0,0,0 fog=10\npl 0,0,-{} 0,0,1 0,0,0", d);
            CHECK(middle_red(picture_of(text, {1, 1})) == near_level(1 - std::exp(-d / 10.0)));
        }
    });
}

TEST_CASE("glass reflects what Fresnel's equations say") {
    // Black glass passes nothing on, so all that shows is the reflected sky.
    const auto reflected = [](double degrees, double side) {
        const double angle = glm::radians(degrees);
        return middle_red(
            picture_of(fmt::format("C {},{},0 @0,0,0 1\nsky 255,0,0 255,0,0\ncu 0,-50,0 100 0,0,0 transmit=1\n"
                                   "pl 0,-9,0 0,1,0 255,0,0 emit=1",
                                   std::sin(angle), side * std::cos(angle)),
                       {1, 1}));
    };
    on_every_set([&] {
        CHECK(reflected(0, 1) == near_level(0.04));
        CHECK(reflected(56.31, 1) == near_level(0.0740));  // Brewster's angle.
        CHECK(reflected(80, 1) == near_level(0.3877));
        CHECK(reflected(40, -1) == near_level(0.2453));
        CHECK(reflected(42, -1) == 255);  // Past the critical angle.
    });
}

TEST_CASE("glass bends a ray by Snell's law") {
    const auto sees_bead_at = [](double x) {
        const std::string block = "C -1,1,0 1,-1,0 1\ncu 0,-50,0 100 255,255,255 transmit=1\n";
        return middle_red(picture_of(fmt::format("{}sp {},-2,0 0.01 255,0,0 emit=1", block, x), {1, 1})) > 0;
    };
    const double x = 2 * std::tan(std::asin(std::sqrt(0.5) / 1.5));
    on_every_set([&] {
        CHECK(sees_bead_at(x));
        CHECK_FALSE(sees_bead_at(x + 0.01));
        CHECK_FALSE(sees_bead_at(x - 0.01));
    });
}

TEST_CASE("a penumbra has the fraction of the light that is in sight") {
    on_every_set([] {
        for (const double edge : {-0.6, 0.0, 0.3, 0.8}) {
            // Half way up, a sheet hides the light as far as `edge` radii past its middle.
            const std::string sheet = fmt::format("\nsq {},5,0 0,1,0 20 9,9,9", edge / 2 - 10);
            const double of_disk = (std::acos(edge) - edge * std::sqrt(1 - edge * edge)) / std::numbers::pi;
            const auto level = [&](const char* light) { return floor_level(light + sheet, {1, 1, 256}); };
            CHECK(level("L 0,10,0 1 radius=1") == near_level(of_disk, 5));
            CHECK(level("sun 0,-1,0 1 angle=11.42") == near_level(of_disk, 5));
            CHECK(level("sp 0,10,0 2 255,0,0 lamp=1") == near_level(of_disk, 5));
            CHECK(level("di 0,10,0 0,1,0 2 255,0,0 lamp=1") == near_level(of_disk, 5));
            CHECK(level("sq 0,10,0 0,1,0 2 255,0,0 lamp=1") == near_level((1 - edge) / 2, 5));
        }
    });
}

TEST_CASE("a soft sun's penumbra reaches parts of the floor that its centre lights freely") {
    // From each point in view, the ball hides about an eighth of the sun, but not its middle.
    const std::string stage = "C 3,2,0 0,-1,0 20\npl 0,0,0 0,1,0 255,255,255\nsun 0,-1,0 1 angle=60\n";
    const Shot shot{.samples = 64};
    on_every_set([&] {
        CHECK(red_range(picture_of(stage, shot)).first == 255);
        CHECK(middle_red(picture_of(stage + "sp 0,10,0 4 9,9,9", shot)) < 240);
    });
}

TEST_CASE("a light at the eye lights all that the eye sees, but not all that a mirror shows") {
    const std::string scene =
        "C 0,2,6 0,-0.3,-1 60\nL 0,2,6 0.9\npl 0,0,0 0,1,0 200,200,200\nsp 0,1,0 2 200,0,0\n"
        "sp 1,0.5,2 1 0,200,0\npl 0,0,-4 0.5,0,1 9,9,9 reflect=0.9\n";
    check_against_reference(scene);
}

TEST_CASE("a lamp glows, and does not block its own light") {
    on_every_set([] {
        for (const char* lamp : {"sp 0,5,0 2", "cu 0,5,0 2", "torus 0,5,0 1,0,0 2 1", "tr -1,5,-1 1,5,-1 0,5,2"}) {
            const std::string line = std::string(lamp) + " 204,0,0 lamp=0.5";
            CHECK(floor_level(line, {1, 1, 16}) == 102);
            CHECK(middle_red(picture_of("C 0,0,0 0,1,0 1\n" + line, {1, 1})) == 204);
        }
    });
}

TEST_CASE("the light modes and the flat mode choose what lights the scene") {
    const std::string lights = "A 0.2 255,255,255\nL 0,3,0 0.4\nsp 0,9,0 1 255,255,255 lamp=0.12";
    on_every_set([&] {
        CHECK(floor_level(lights) == near_level(0.72));
        CHECK(floor_level(lights, {.lights = LightMode::ambient}) == near_level(0.2));
        CHECK(floor_level(lights, {.lights = LightMode::objects}) == near_level(0.12));
        CHECK(floor_level(lights, {.mode = DisplayMode::flat}) == 255);
    });
}

TEST_CASE("samples are clamped before they are averaged") {
    on_every_set([] {
        CHECK(middle_red(picture_of("C 0,0,1 0,0,-1 9\nsq 5,0,0 0,0,1 10 200,0,0 emit=9", {1, 1, 16})) ==
              near_level(0.5));
    });
}

TEST_CASE("a lens is sharp at its focus, and blurs the rest by its aperture") {
    // An edge down the middle, 10 away. A pixel there is 0.1 wide.
    const auto blurred_pixels = [](const char* lens) {
        const Framebuffer picture = picture_of(
            fmt::format("C 0,0,10 0,0,-1 22.62 {}\npl 0,0,0 0,0,1 0,0,0\nsq 20,0,0 0,0,1 40 255,0,0 emit=1", lens),
            {40, 1, 256});
        return std::ranges::count_if(picture.pixels, [](Pixel pixel) { return pixel != 0 && pixel != 0xFF0000; });
    };
    on_every_set([&] {
        CHECK(blurred_pixels("aperture=1 focus=10") == 0);
        CHECK(blurred_pixels("aperture=1") == 0);
        CHECK(blurred_pixels("aperture=1 focus=5") == Approx(10).margin(1));
        CHECK(blurred_pixels("aperture=2 focus=20") == Approx(10).margin(1));
    });
}
