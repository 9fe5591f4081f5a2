#include <cmath>
#include <numbers>

#include "render/pictures.hpp"
#include "render/random_scene.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

constexpr int globe_rows = 10;
constexpr int globe_columns = 2 * globe_rows;

dvec3 globe_corner(int row, int column) {
    const double down = std::numbers::pi * row / globe_rows;
    const double around = std::numbers::pi * (column % globe_columns) / globe_rows;
    const double radius = row % globe_rows == 0 ? 0 : std::sin(down);
    return {radius * std::sin(around), std::cos(down), radius * std::cos(around)};
}

/// A closed unit sphere of triangles, each written by a pattern that takes its three corners.
std::string globe(const std::string& pattern) {
    std::string text;
    const auto add = [&](const dvec3& a, const dvec3& b, const dvec3& c) {
        text += fmt::format(fmt::runtime(pattern), a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z);
    };
    for (int row = 0; row < globe_rows; ++row) {
        for (int n = 0; n < globe_columns; ++n) {
            if (row + 1 < globe_rows) add(globe_corner(row, n), globe_corner(row + 1, n), globe_corner(row + 1, n + 1));
            if (row > 0) add(globe_corner(row, n), globe_corner(row + 1, n + 1), globe_corner(row, n + 1));
        }
    }
    return text;
}

Scene with_faceted_globe(const std::string& text) {
    return scene_from(text, "m.obj", globe("v {} {} {}\nv {} {} {}\nv {} {} {}\nf -3 -2 -1\n"));
}

}  // namespace

TEST_CASE("meshes agree with the reference") {
    for (int seed = 0; seed < (effort + 1) / 2; ++seed) {
        const std::string text =
            RandomScene(seed).scene(5, {"mesh P D S C file=m.obj spin=A"}, 2.5, {"", "reflect=F", "transmit=F"});
        INFO(text);
        check_against_reference(with_faceted_globe(text));
    }
}

TEST_CASE("a closed mesh lets in neither sky nor light") {
    const std::string triangles = globe("tr {},{},{} {},{},{} {},{},{} 255,255,255\n");
    for (const char* camera : {"0,0,0 0,0,1 90", "0,0,0 0,1,0 120", "0.3,-0.2,0.5 1,2,3 150", "0,0,0 0,0,1 0.001"}) {
        const std::string outside = fmt::format("C {}\nsky 255,0,0 255,0,0\nL 0,0,-5 1\nsun 0,1,0 1\n", camera);
        const Scene mesh = with_faceted_globe(outside + "mesh 0,0,0 0,1,0 1 255,255,255 file=m.obj");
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
    const Scene smooth = scene_from(stage + "mesh 0,0,0 0,1,0 1 255,255,255 file=m.obj", "m.obj",
                                    globe("v {0} {1} {2}\nv {3} {4} {5}\nv {6} {7} {8}\n"
                                          "vn {0} {1} {2}\nvn {3} {4} {5}\nvn {6} {7} {8}\nf -3//-3 -2//-2 -1//-1\n"));
    on_every_set([&] { CHECK(agreement(picture_of(smooth), picture_of(stage + "sp 0,0,0 2 255,255,255")) > 99); });
}
