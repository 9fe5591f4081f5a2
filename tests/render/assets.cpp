#include "render/assets.hpp"

#include <cmath>
#include <numbers>

namespace minirt::testing {
namespace {

constexpr int globe_rows = 10;
constexpr int globe_columns = 2 * globe_rows;

dvec3 globe_corner(int row, int column) {
    const double down = std::numbers::pi * row / globe_rows;
    const double around = std::numbers::pi * (column % globe_columns) / globe_rows;
    const double radius = row % globe_rows == 0 ? 0 : std::sin(down);
    return {radius * std::sin(around), std::cos(down), radius * std::cos(around)};
}

}  // namespace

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

std::string globe_obj() { return globe("v {} {} {}\nv {} {} {}\nv {} {} {}\nf -3 -2 -1\n"); }

std::string cube_obj(unsigned reversed_faces) {
    std::string text = "v -1 -1 -1\nv 1 -1 -1\nv -1 1 -1\nv 1 1 -1\nv -1 -1 1\nv 1 -1 1\nv -1 1 1\nv 1 1 1\n";
    for (std::string face : {"1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6"}) {
        if ((reversed_faces & 1U) != 0) std::ranges::reverse(face);
        reversed_faces >>= 1U;
        text += "f " + face + "\n";
    }
    return text;
}

Scene with_mesh(const std::string& text, const std::string& obj) { return scene_from(text, {{"m.obj", obj}}); }

TextureImage texture_of(int width, int height, const std::function<Texel(int, int)>& texel_at) {
    TextureImage image(width, height);
    for (int i = 0; i < width * height; ++i) image.texels[i] = texel_at(i % width, i / width);
    image.has_transparency = std::ranges::min(image.texels) < opaque_alpha;
    return image;
}

Scene with_texture(const std::string& text, int width, int height, const std::function<Texel(int, int)>& texel_at,
                   const std::string& obj) {
    Scene scene = scene_from(text, {{"t.ppm", "P6\n1 1\n255\nabc"}, {"m.obj", obj}});
    if (!scene.textures.empty())
        scene.textures[0].contents = std::make_shared<const TextureImage>(texture_of(width, height, texel_at));
    return scene;
}

}  // namespace minirt::testing
