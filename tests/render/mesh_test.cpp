#include <cmath>
#include <numbers>

#include "render/assets.hpp"
#include "render/random_scene.hpp"

using namespace minirt;
using namespace minirt::testing;

TEST_CASE("meshes agree with the reference") {
    for (int seed = 0; seed < (effort + 1) / 2; ++seed) {
        const std::string text = RandomScene(seed).scene(5, {"mesh P D S C file=m.obj smooth=0 spin=A"}, 2.5,
                                                         {"", "reflect=F", "transmit=F"});
        INFO(text);
        check_against_reference(with_mesh(text));
    }
}

TEST_CASE("no face is lost where faces are paired, among single ones and ones with no area") {
    // A bent sheet of quads, in which some halves are left out or have no area. It is more than one task's work.
    constexpr int side = 50;
    std::string obj;
    for (int n = 0; n < side * side; ++n)
        obj += fmt::format("v {} {} {}\n", n % side, n / side,
                           3 * std::sin(n % side * 0.3) * std::cos(0.2 * std::div(n, side).quot));
    for (int a = 1; a < side * (side - 1); ++a) {
        if (a % side == 0) continue;
        if (a % 23 != 0) obj += fmt::format("f {} {} {}\n", a, a % 7 == 0 ? a : a + 1, a + side + 1);
        obj += fmt::format("f {} {} {}\n", a, a + side + 1, a % 11 == 0 ? a : a + side);
    }
    check_against_reference(with_mesh("C 24.3,24.6,60 0,0,-1 48\nsun -1,-1,-2 1\nA 0.2 255,255,255\n"
                                      "mesh 0,0,0 0,1,0 1 255,255,255 file=m.obj smooth=0",
                                      obj),
                            {.width = 48, .height = 48});
}

TEST_CASE("a closed mesh lets in neither sky nor light") {
    const std::string triangles = globe("tr {},{},{} {},{},{} {},{},{} 255,255,255\n");
    for (const char* camera : {"0,0,0 0,0,1 90", "0,0,0 0,1,0 120", "0.3,-0.2,0.5 1,2,3 150", "0,0,0 0,0,1 0.001"}) {
        const std::string outside = fmt::format("C {}\nsky 255,0,0 255,0,0\nL 0,0,-5 1\nsun 0,1,0 1\n", camera);
        const Scene mesh = with_mesh(outside + "mesh 0,0,0 0,1,0 1 255,255,255 file=m.obj");
        const Scene loose = scene_from(outside + triangles);
        INFO(camera);
        on_every_set([&] {
            CHECK(coverage(picture_of(mesh, {101, 101}), 0) == 100);
            CHECK(coverage(picture_of(loose, {101, 101}), 0) == 100);
        });
    }
}

TEST_CASE("a mesh with normals is shaded as the surface that it stands for") {
    const std::string stage = "C 0,0,5 0,0,-1 14\nsun -1,-1,-0.6 0.6\n";
    const Scene smooth = with_mesh(stage + "mesh 0,0,0 0,1,0 1 255,255,255 file=m.obj",
                                   globe("v {0} {1} {2}\nv {3} {4} {5}\nv {6} {7} {8}\n"
                                         "vn {0} {1} {2}\nvn {3} {4} {5}\nvn {6} {7} {8}\nf -3//-3 -2//-2 -1//-1\n"));
    on_every_set([&] { CHECK(agreement(picture_of(smooth), picture_of(stage + "sp 0,0,0 2 255,255,255")) > 99); });
}

TEST_CASE("a mesh without normals is smoothed up to its angle") {
    const std::string stage = "C 0,0,5 0,0,-1 14\nsun -1,-1,-0.6 0.6\n";
    const std::string mesh = stage + "mesh 0,0,0 0,1,0 1 255,255,255 file=m.obj ";
    // The faces round one of the globe's vertices are up to 26 degrees apart.
    for (const char* angle : {"", "smooth=27", "smooth=180"}) {
        INFO(angle);
        check_alike(with_mesh(mesh + angle), scene_from(stage + "sp 0,0,0 2 255,255,255"), {}, 99);
    }
    for (const char* angle : {"smooth=0", "smooth=1"}) check_against_reference(with_mesh(mesh + angle));
}

TEST_CASE("a smoothed can has a round side and a sharp rim") {
    const int sides = 48;
    std::string obj, top = "f", bottom = "f";
    for (int n = 0; n < sides; ++n) {
        const double angle = 2 * std::numbers::pi * n / sides;
        obj += fmt::format("v {0} -1 {1}\nv {0} 1 {1}\n", std::sin(angle), std::cos(angle));
        top += fmt::format(" {}", 2 * n + 2);
        bottom += fmt::format(" {}", 2 * (sides - n) - 1);
    }
    for (int n = 0, last = sides - 1; n < sides; last = n++)
        obj += fmt::format("f {} {} {} {}\n", 2 * last + 1, 2 * n + 1, 2 * n + 2, 2 * last + 2);
    obj += top + "\n" + bottom + "\n";
    const std::string stage = "C 0,3,4 @0,0,0 40\nA 0.2 255,255,255\nL 5,10,8 0.8\n";
    const std::string can = stage + "mesh 0,0,0 0,1,0 1 255,255,255 file=m.obj ";
    const Scene cylinder = scene_from(stage + "cy 0,0,0 0,1,0 2 2 255,255,255");
    check_alike(with_mesh(can, obj), cylinder, {}, 99.5);
    for (const char* angle : {"smooth=0", "smooth=100"})
        CHECK(agreement(picture_of(with_mesh(can + angle, obj)), picture_of(cylinder)) < 95);
}

TEST_CASE("copies of one mesh keep their own smoothing angles") {
    const std::string stage = "C 0,0,5 0,0,-1 14\nsun -1,-1,-0.6 0.6\n";
    const std::string hidden = "mesh 0,0,50 0,1,0 1 9,9,9 file=m.obj smooth=";
    const std::string seen = "mesh 0,0,0 0,1,0 1 255,255,255 file=m.obj smooth=";
    check_alike(with_mesh(stage + hidden + "0\n" + seen + "30"), with_mesh(stage + seen + "30"));
    check_alike(with_mesh(stage + hidden + "30\n" + seen + "0"), with_mesh(stage + seen + "0"));
}
