// A model opened by itself, and the `model` line.

#include <cmath>
#include <glm/trigonometric.hpp>

#include "format/models.hpp"
#include "minirt/scene/start_view.hpp"

namespace minirt::testing {
namespace {

Bounds model_box(const Scene& scene) { return bounds_of(scene.objects.back().value(), scene).value(); }

/// From -1 to 1 across a picture of the default shape.
glm::dvec2 seen_at(const Camera& camera, const dvec3& point) {
    const ViewAxes axes = axes_of(camera);
    const dvec3 offset = point - camera.position;
    return glm::dvec2(dot(offset, axes.right), dot(offset, axes.up) * 16 / 9) /
           (dot(offset, axes.forward) * std::tan(glm::radians(camera.fov / 2)));
}

}  // namespace

TEST_CASE("a model stands on the floor and fills the view, whatever its units and wherever it is") {
    const double unit = GENERATE(1e-9, 1.0, 3e7);
    const double far = GENERATE(0.0, -4.5e6);
    std::string obj;
    const std::array<dvec3, 3> points{{{0, 0, 0}, {1, 0, 1}, {0, 2, 0}}};
    for (const dvec3& point : points)
        obj += fmt::format("v {} {} {}\n", (point.x + far) * unit, (point.y + far) * unit, point.z * unit);
    const Loaded loaded = open_model("my model #1.obj", obj + "f 1 2 3");
    REQUIRE(to_text(loaded.report).empty());
    const Bounds box = model_box(loaded.scene);
    CHECK((std::abs(box.low.y) < 1e-3 && std::abs(box.high.y - 2) < 0.02 && std::abs(box.centre().x) < 1e-3));
    double widest = 0;
    for (const dvec3& point : points) {
        const glm::dvec2 place = abs(seen_at(start_camera(loaded.scene), box.low + point * box.size().x));
        widest = std::max({widest, place.x, place.y});
    }
    CHECK((widest > 0.7 && widest < 0.9));
}

TEST_CASE("the studio's fill light is exactly at the camera, where it needs no shadow rays") {
    const Scene scene = open_model("m.glb", GltfSquare().glb()).scene;
    CHECK(std::get<PointLight>(scene.lights.at(1).value()).position == start_camera(scene).position);
}

TEST_CASE("the file's camera comes first, unless it looks away") {
    const auto cameras = [](int z) {
        const GltfSquare square{
            .nodes = fmt::format(R"({{"mesh": 0}}, {{"camera": 0, "translation": [0.5, 0.5, {}]}})", z),
            .roots = "0, 1",
            .more = R"("cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 1}}],)"};
        return open_model("m.glb", square.glb()).scene.cameras;
    };
    REQUIRE(cameras(4).size() == 2);
    CHECK(cameras(4)[0].value().position == dvec3(0, 1, 8));
    CHECK(cameras(-4).at(1).value().position == dvec3(0, 1, -8));
}

TEST_CASE("saving a model's studio writes a scene that names it, and never one of its files") {
    const TemporaryFolder folder;
    const Files files{{"in/m.obj", "mtllib m.mtl\nusemtl a\n" + three_vertices + "f 1 2 3"},
                      {"in/m.mtl", "newmtl a\nmap_Kd a.tga\nmap_Ks unused.png"},
                      {"in/a.tga", tga_row({0xFF123456})},
                      {"in/unused.png", "not read"}};
    for (const auto& [name, bytes] : files) folder.write(name, bytes);
    Loaded loaded = load_scene(folder / "in/m.obj");
    CHECK(loaded.document.path().empty());
    for (const auto& [name, bytes] : files) {
        CHECK_THROWS(loaded.document.save(loaded.scene, {}, folder / name));
        CHECK_THROWS(loaded.document.require_not_input(loaded.scene, folder / name));
        CHECK(contents_of(folder / name) == bytes);
    }
    CHECK(contains(loaded.document.save(loaded.scene, {}, folder / "s.rt"), "file=in/m.obj"));
    const Loaded again = load_scene(folder / "s.rt", {Strictness::strict});
    REQUIRE(again.ok());
    CHECK((tidy_text(again.scene) == tidy_text(loaded.scene) && again.scene.models.at(0).contents->images.size() == 1));
}

TEST_CASE("a mesh line reads any format, and no materials") {
    const TemporaryFolder folder;
    folder.write("m.obj", "mtllib absent.mtl\n" + three_vertices + "f 1 2 3");
    folder.write("m.glb",
                 GltfSquare{.materials = R"({"normalTexture": {"index": 0}})", .image_uri = "absent.png"}.glb());
    const std::string mesh = "mesh 0,0,0 0,1,0 1 9,9,9 file=";
    const Loaded loaded = load_scene(folder.write("s.rt", mesh + "m.obj\n" + mesh + "m.glb" + camera_and_shape));
    CHECK((to_text(loaded.report).empty() && loaded.scene.models.size() == 2));
}

TEST_CASE("the files that a mesh's file names are not overwritten, though they are not drawn") {
    const TemporaryFolder folder;
    folder.write("m.obj", "mtllib m.mtl\n" + three_vertices + "f 1 2 3");
    folder.write("m.mtl", "newmtl a\nmap_Kd a.png");
    folder.write("m.glb", GltfSquare{.materials = R"({"normalTexture": {"index": 0}})", .image_uri = "b.png"}.glb());
    for (const char* image : {"a.png", "b.png", "other.png"}) folder.write(image, "not read");
    const std::string mesh = "mesh 0,0,0 0,1,0 1 9,9,9 file=";
    Loaded loaded = load_scene(folder.write("s.rt", mesh + "m.obj\n" + mesh + "m.glb" + camera_and_shape));
    REQUIRE(to_text(loaded.report).empty());
    for (const char* name : {"m.mtl", "a.png", "b.png"}) {
        CHECK_THROWS(loaded.document.require_not_input(loaded.scene, folder / name));
        CHECK_THROWS(loaded.document.save(loaded.scene, {}, folder / name));
    }
    CHECK_NOTHROW(loaded.document.require_not_input(loaded.scene, folder / "other.png"));
}

TEST_CASE("an attribute on a model line overrides the file's, even with its default value") {
    const TemporaryFolder folder;
    folder.write("m.obj", three_vertices + "f 1 2 3");
    const ModelMaterial file{.surface = {.specular = 1, .metallic = 1, .roughness = 0.5},
                             .base_colour_map = TextureMap{},
                             .metallic_map = TextureMap{},
                             .roughness_map = TextureMap{}};
    const auto drawn = [&](const std::string& attributes) {
        const std::string line = "model 0,0,0 0,1,0 1 file=m.obj" + attributes + '\n';
        const Scene scene = load_scene(folder.write("s.rt", line)).scene;
        CHECK(tidy_text(scene) == line);
        return overridden(file, scene.resolved_material(scene.objects.at(0).value().material));
    };
    CHECK(drawn("") == file);
    const ModelMaterial plastic = drawn(" metallic=0");
    CHECK(plastic.surface == Material{.specular = 1, .roughness = 0.5});
    CHECK((!plastic.metallic_map && plastic.roughness_map));
    const ModelMaterial glass = drawn(" material=glass");
    CHECK(glass.surface == Material{.specular = 0.8, .shininess = 256, .transmit = 1});
    CHECK((glass.base_colour_map && !glass.roughness_map));
}

TEST_CASE("loading a model reports its progress, and can be cancelled") {
    const TemporaryFolder folder;
    const auto file = GENERATE(true, false) ? folder.write("m.glb", GltfSquare().glb())
                                            : folder.write("m.obj", three_vertices + repeated("f 1 2 3\n", 40'000));
    std::vector<double> fractions;
    CHECK(load_scene(file, {.progress = [&](std::string_view, double done) { fractions.push_back(done); }}).ok());
    CHECK((std::ranges::is_sorted(fractions) && fractions.front() == 0 && fractions.back() == 1));
    std::stop_source stop;
    const Loaded loaded =
        load_scene(file, {.stop = stop.get_token(), .progress = [&](auto...) { stop.request_stop(); }});
    CHECK(contains(to_text(loaded.report), "cancelled"));
}

}  // namespace minirt::testing
