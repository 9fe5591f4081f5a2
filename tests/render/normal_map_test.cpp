#include "render/assets.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// A normal that leans 0.6 to the image's right and 0.2 to its top.
constexpr Texel leaning = 0xFFCC99E3;

/// The normal in the middle of the picture, read from how suns along the axes light it.
dvec3 shading_normal(const std::string& text, const std::string& obj = globe_obj()) {
    const auto lit_from = [&](const dvec3& way) {
        const std::string sun = fmt::format("sun {},{},{} 0.5\n", -way.x, -way.y, -way.z);
        const Scene scene = with_texture(
            sun + text + " normal=t.ppm", 4, 4, [](int, int) { return leaning; }, obj);
        return middle_red(picture_of(scene, {9, 9})) / 127.5 * length(way);
    };
    const double z = lit_from({0, 0, 1});
    return {(lit_from({0.5, 0, 1}) - z) * 2, (lit_from({0, 0.5, 1}) - z) * 2, z};
}

/// A square facing +z, with these texture coordinates from its bottom left corner, anticlockwise.
std::string square_obj(const std::string& uvs) {
    return "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n" + uvs + "f 1/1 2/2 3/3 4/4\n";
}

}  // namespace

TEST_CASE("a normal map's red is to the image's right and its green to the top, on every shape") {
    for (const char* shape : {"sp 0,0,0 2", "cy 0,0,0 0,1,0 2 2", "cu 0,0,0 2", "sq 0,0,0 0,0,1 2", "di 0,0,0 0,0,1 2",
                              "pl 0.5,0.5,0 0,0,1", "torus 0,0,0 0,1,0 2 1", "tr -1,-1,0 1,-1,0 0,1,0"}) {
        for (const int hand : {1, -1}) {
            CAPTURE(shape, hand);
            const std::string camera = fmt::format("C 0,0,5 0,0,-1 8 handed={}\n", hand > 0 ? "right" : "left");
            on_every_set([&] {
                CHECK(distance(shading_normal(camera + shape + " 255,255,255"), {0.6 * hand, 0.2, 0.78}) < 0.03);
            });
        }
    }
}

TEST_CASE("a normal map follows a mesh's texture coordinates when they are mirrored, turned or stretched") {
    const std::vector<std::pair<std::string, dvec3>> cases{{"vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n", {0.6, 0.2, 0.78}},
                                                           {"vt 1 0\nvt 0 0\nvt 0 1\nvt 1 1\n", {-0.6, 0.2, 0.78}},
                                                           {"vt 0 1\nvt 1 1\nvt 1 0\nvt 0 0\n", {0.6, -0.2, 0.78}},
                                                           {"vt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\n", {-0.2, 0.6, 0.78}},
                                                           {"vt 0 0\nvt 9 0\nvt 9 0.1\nvt 0 0.1\n", {0.6, 0.2, 0.78}},
                                                           {"vt 0 0\nvt 0 0\nvt 0 0\nvt 0 0\n", {0, 0, 1}}};
    for (const auto& entry : cases) {
        INFO(entry.first);
        on_every_set([&] {
            const dvec3 normal =
                shading_normal("C 0,0,5 0,0,-1 8\nmesh 0,0,0 0,1,0 1 255,255,255 file=m.obj", square_obj(entry.first));
            CHECK(distance(normal, entry.second) < 0.03);
        });
    }
}
