#include "render/pictures.hpp"

#include <glm/common.hpp>

#include "minirt/format/load.hpp"
#include "minirt/render/instruction_set.hpp"
#include "minirt/scene/start_view.hpp"
#include "render/reference.hpp"
#include "support/temporary_folder.hpp"

namespace minirt::testing {
namespace {

Scene accepted(Loaded loaded) {
    INFO(to_text(loaded.report));
    REQUIRE(loaded.ok());
    return std::move(loaded.scene);
}

}  // namespace

void on_every_set(const std::function<void()>& check) {
    for (const std::string& set : instruction_sets()) {
        INFO("on " << set);
        use_instruction_set(set);
        check();
    }
    use_instruction_set(instruction_sets().front());
}

Scene scene_from(const std::string& text) { return accepted(parse_scene(text)); }

Scene scene_from(const std::string& text, const std::map<std::string, std::string>& files) {
    const TemporaryFolder folder;
    for (const auto& [file, bytes] : files) folder.write(file, bytes);
    return accepted(load_scene(folder.write("scene.rt", text)));
}

View view_of(const Scene& scene, const Shot& shot) {
    return {start_camera(scene), shot.samples, shot.depth, shot.mode, shot.lights};
}

Framebuffer picture_of(const Renderer& renderer, const View& view, const Shot& shot) {
    Framebuffer picture(shot.width, shot.height);
    REQUIRE(renderer.render(view, picture));
    return picture;
}

Framebuffer picture_of(const Scene& scene, const Shot& shot) {
    return picture_of(Renderer(scene), view_of(scene, shot), shot);
}

Framebuffer picture_of(const std::string& text, const Shot& shot) { return picture_of(scene_from(text), shot); }

glm::ivec3 levels_of(Pixel pixel) { return {pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255}; }

int red_at(const Framebuffer& picture, int x, int y) { return levels_of(picture.row(y)[x]).r; }

int middle_red(const Framebuffer& picture) { return red_at(picture, picture.width / 2, picture.height / 2); }

double agreement(const Framebuffer& a, const Framebuffer& b) {
    REQUIRE(a.pixels.size() == b.pixels.size());
    double alike = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const glm::ivec3 apart = abs(levels_of(a.pixels[i]) - levels_of(b.pixels[i]));
        alike += std::max({apart.r, apart.g, apart.b}) <= 2 ? 1 : 0;
    }
    return 100 * alike / static_cast<double>(a.pixels.size());
}

double coverage(const Framebuffer& picture, Pixel colour) {
    Framebuffer even = picture;
    std::ranges::fill(even.pixels, colour);
    return agreement(picture, even);
}

std::pair<int, int> red_range(const Framebuffer& picture) {
    const auto [least, most] = std::ranges::minmax(picture.pixels);
    return {levels_of(least).r, levels_of(most).r};
}

void check_alike(const Scene& scene, const Scene& expected, const Shot& shot, double least) {
    on_every_set([&] { CHECK(agreement(picture_of(scene, shot), picture_of(expected, shot)) >= least); });
}

void check_alike(const std::string& text, const std::string& expected, const Shot& shot, double least) {
    INFO(text);
    check_alike(scene_from(text), scene_from(expected), shot, least);
}

void check_against_reference(const Scene& scene, const Shot& shot, double least) {
    const Framebuffer expected = reference::draw(scene, shot.width, shot.height, shot.depth);
    on_every_set([&] { CHECK(agreement(picture_of(scene, shot), expected) >= least); });
}

void check_against_reference(const std::string& text, const Shot& shot, double least) {
    INFO(text.substr(0, 4000));
    check_against_reference(scene_from(text), shot, least);
}

}  // namespace minirt::testing
