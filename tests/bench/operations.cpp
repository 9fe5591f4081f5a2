// Times what the command line cannot reach, and prints JSON: bench_operations edit|move|images|play SCENE.
#include <fmt/format.h>

#include <random>

#include "bench/median_ms.hpp"
#include "minirt/edit/editor.hpp"
#include "minirt/format/load.hpp"
#include "minirt/image/image_file.hpp"
#include "minirt/render/renderer.hpp"
#include "minirt/scene/animation.hpp"
#include "minirt/scene/element.hpp"
#include "minirt/scene/start_view.hpp"
#include "support/temporary_folder.hpp"

using namespace minirt;

namespace {

/// The scene's objects must all be spheres.
void time_editing(Loaded& loaded, Renderer& renderer) {
    Scene& scene = loaded.scene;
    std::mt19937 random(1);
    std::vector<Id> edited;
    const auto any_object = [&] {
        return Id{Id::Kind::object, static_cast<std::uint32_t>(random() % scene.objects.size())};
    };
    const auto sphere_of = [](Body& body) -> Sphere& { return std::get<Sphere>(body.object.shape); };
    const double edit_ms = median_ms(101, [&] {
        const Id id = edited.emplace_back(any_object());
        Body body = std::get<Body>(*get_element(scene, id));
        sphere_of(body).position.x += 1;
        set_element(scene, id, body);
        renderer.update(scene, {&id, 1});
    });
    const dvec3 eye = start_camera(scene).position;
    const double pick_ms = median_ms(101, [&] {
        Body body = std::get<Body>(*get_element(scene, any_object()));
        if (!renderer.pick(eye, normalize(sphere_of(body).position - eye))) throw std::runtime_error("a pick missed");
    });
    const testing::TemporaryFolder folder;
    const double save_ms = median_ms(3, [&] { loaded.document.save(scene, edited, folder / "saved.rt"); });
    fmt::print(R"({{"edit_ms": {}, "pick_ms": {}, "save_ms": {}}})", edit_ms, pick_ms, save_ms);
}

/// Moves the scene's first group as the window does.
void time_moving(Scene scene, Renderer& renderer) {
    Editor editor(std::move(scene));
    const Id id{Id::Kind::group, 0};
    const auto move = [&] {
        Group group = std::get<Group>(get_element(editor.scene(), id).value());
        group.pose.position.x += 1;
        if (const auto problem = editor.change(id, group)) throw std::runtime_error(*problem);
        renderer.update(editor.scene(), editor.take_changed());
    };
    const double first_ms = median_ms(1, move);
    fmt::print(R"({{"first_move_ms": {}, "move_ms": {}}})", first_ms, median_ms(101, move));
}

void time_images(const Scene& scene, const Renderer& renderer) {
    Framebuffer image(1920, 1080);
    renderer.render({.camera = start_camera(scene), .samples = 1}, image);
    const testing::TemporaryFolder folder;
    char before = '{';
    for (const char* extension : {"png", "jpg", "bmp", "ppm"}) {
        const auto file = folder / fmt::format("image.{}", extension);
        const double write_ms = median_ms(9, [&] { write_image(image, file); });
        const double read_ms = median_ms(9, [&] { read_texture(file); });
        fmt::print(R"({}"{}": [{}, {}, {}])", before, extension, write_ms, read_ms, std::filesystem::file_size(file));
        before = ',';
    }
    fmt::print("}}");
}

/// The mean frame of playing all the keys at 60 frames a second.
void time_playing(Scene& scene, Renderer& renderer) {
    const Animation animation(scene);
    const View view{.camera = start_camera(scene), .samples = 1};
    Framebuffer image(1280, 720);
    const int frames = static_cast<int>(60 * animation.duration());
    glm::dvec3 ms{};
    for (int frame = 1; frame <= frames; ++frame) {
        std::vector<Id> moved;
        ms[0] += median_ms(1, [&] { moved = animation.seek(scene, (frame - 1) / 60.0, frame / 60.0); }) / frames;
        ms[1] += median_ms(1, [&] { renderer.update(scene, moved); }) / frames;
        ms[2] += median_ms(1, [&] { renderer.render(view, image); }) / frames;
    }
    Framebuffer afresh(image.width, image.height);
    Renderer(scene).render(view, afresh);
    std::size_t differing = 0;
    for (std::size_t i = 0; i < image.pixels.size(); ++i)
        differing += std::abs(int(image.pixels[i] >> 8 & 0xFF) - int(afresh.pixels[i] >> 8 & 0xFF)) > 3 ? 1 : 0;
    if (differing > image.pixels.size() / 1000)
        throw std::runtime_error("the last frame differs from a new renderer's");
    fmt::print(R"({{"keys_ms": {}, "update_ms": {}, "draw_ms": {}}})", ms[0], ms[1], ms[2]);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("usage: bench_operations edit|move|images|play SCENE");
    Loaded loaded = load_scene(argv[2]);
    if (!loaded.ok()) throw std::runtime_error(to_text(loaded.report));
    Renderer renderer(loaded.scene);
    const std::string_view job = argv[1];
    if (job == "edit") time_editing(loaded, renderer);
    if (job == "move") time_moving(loaded.scene, renderer);
    if (job == "images") time_images(loaded.scene, renderer);
    if (job == "play") time_playing(loaded.scene, renderer);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
