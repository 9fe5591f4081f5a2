// Textures, meshes and saving, on a real file system.

#include "format/scenes.hpp"
#include "minirt/format/asset_files.hpp"
#include "support/temporary_folder.hpp"

namespace minirt::testing {
namespace {

const std::string one_pixel = "P6 1 1 255\n\x01\x02\x03";
const std::string three_vertices = "v 0 0 0\nv 1 0 0\nv 0 2 0\n";

std::string report_on_mesh(const std::string& obj) {
    const TemporaryFolder folder;
    folder.write("m.obj", obj);
    return to_text(load_scene(folder.write("s.rt", "\nmesh 0,0,0 0,1,0 1 1,2,3 file=m.obj")).report);
}

}  // namespace

TEST_CASE("a texture is found from the scene's folder and read once") {
    const TemporaryFolder folder;
    folder.write("a b/#.ppm", one_pixel);
    const Scene scene = load_scene(folder.write("s.rt", R"(sky day texture="a b/#.ppm"
        material m bump="./a b/#.ppm"
        sp 0,0,0 1 1,2,3 material=m texture="a b/#.ppm")"))
                            .scene;
    const Material material = element_at<Body>(scene).material;
    const Texture& texture = scene.textures.at(material.texture.value());
    CHECK(texture.contents->texels.at(0) == 0xFF010203);
    CHECK(scene.sky->texture == material.texture);
    CHECK(scene.textures.at(material.bump.value()).contents == texture.contents);
}

TEST_CASE("saving never replaces a file that the scene reads") {
    const TemporaryFolder folder;
    const std::string image = "P2 1 1 9 5";
    folder.write("moon.pgm", image);
    folder.write("skipped.pgm", image);
    std::filesystem::create_symlink("moon.pgm", folder / "link.rt");
    const std::string text = "sp 0,0,0 1 1,2,3 texture=moon.pgm\nsp 0 texture=skipped.pgm\nthis is s.rt\n";
    Loaded loaded = load_scene(folder.write("s.rt", text), {Strictness::lenient});
    for (const char* name : {"moon.pgm", "link.rt", "skipped.pgm"}) {
        CHECK_THROWS(loaded.document.save(loaded.scene, {}, folder / name));
        CHECK(contents_of(folder / name) == image);
    }
    CHECK_NOTHROW(loaded.document.save(loaded.scene, {}, folder / "s.rt"));
}

TEST_CASE("a texture that cannot be read is an error with its name and the scene's line") {
    const TemporaryFolder folder;
    folder.write("corrupt.png", "\x89PNG\r\n\x1A\nnot at all");
    folder.write("huge.ppm", "P6 16385 1 255\n");
    for (const std::string name : {"absent.png", "corrupt.png", "huge.ppm", ".", "/dev/zero"}) {
        const std::string report =
            to_text(load_scene(folder.write("s.rt", "\nsp 0,0,0 1 1,2,3 texture=" + name)).report);
        CHECK(contains(report, "s.rt:2:26: error: cannot read the texture \"" + name + "\": "));
    }
}

TEST_CASE("a mesh keeps its normals and texture coordinates, and a concave face its area") {
    const TemporaryFolder folder;
    folder.write("m.obj",
                 "\xEF\xBB\xBFv 2 1 0\r\nv 1 1 0\r\nv 1 2 0\r\nv 0 2 0\r\nv 0 0 0\r\nv 2 0 0\r\nmtllib absent.mtl\r\n"
                 "vn 0 0 1\r\nvt 0.25 0.5\r\nf 1/1/1 2/1/1 3/1/1 4/1/1 -2/1/1 -1/1/1");
    Scene scene;
    const TriangleMesh& mesh = *scene.models.at(load_model(scene, folder.path(), "m.obj")).contents;
    float area = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
        const auto point = [&](const TriangleMesh::Corner& corner) {
            return mesh.positions.at(static_cast<std::size_t>(corner.position));
        };
        area += length(cross(point(b) - point(a), point(c) - point(a))) / 2;
        CHECK((a.normal == 0 && a.uv == 0));
    }
    CHECK(area == 3);
    CHECK(mesh.uvs.at(0) == glm::vec2(0.25, 0.5));
    CHECK(mesh.high == glm::vec3(2, 2, 0));
    CHECK(load_model(scene, folder.path(), "m.obj") == 0);
}

TEST_CASE("a mesh may have comments after its faces, and normals that are not numbers") {
    const TemporaryFolder folder;
    folder.write("m.obj", three_vertices + "vn -nan nan nan\nf 1//1 2//1 3//1 # the lid\n");
    Scene scene;
    CHECK(scene.models.at(load_model(scene, folder.path(), "m.obj")).contents->normals.at(0) == glm::vec3(0));
}

TEST_CASE("a faulty mesh is an error with both files' lines") {
    CHECK(
        contains(report_on_mesh("v 0 0 0\nv 1 0,5 0\n"), "s.rt:2:31: error: cannot read the mesh \"m.obj\": line 2: "));
    CHECK(contains(report_on_mesh("v 0 nan 0\n"), "line 1: expected a number"));
    CHECK(contains(report_on_mesh(three_vertices + "f 1 2 4\n"), "line 4: \"4\" is not one of the vertices"));
    CHECK(contains(report_on_mesh(three_vertices), "no faces"));
    CHECK(contains(report_on_mesh(std::string(99, '\0')), "not text"));
}

TEST_CASE("saving again and again, then undoing, gives the first bytes") {
    const TemporaryFolder folder;
    const std::string first = "sp 0,0,0  1.0 1,2,3 # one\nsp 0,0,0  2.0 1,2,3 # two";
    Loaded loaded = load_scene(folder.write("s.rt", first));
    const Scene before = loaded.scene;
    for (const Id id : ids_of(before, Id::Kind::object)) {
        set_field(loaded.scene, id, "diameter", 7.0);
        loaded.document.save(loaded.scene, {&id, 1}, loaded.document.path());
    }
    CHECK(contents_of(folder / "s.rt") == "sp 0,0,0  7 1,2,3 # one\nsp 0,0,0  7 1,2,3 # two");
    loaded.scene = before;
    loaded.document.save(loaded.scene, {}, loaded.document.path());
    CHECK(contents_of(folder / "s.rt") == first);
}

TEST_CASE("saving into another folder keeps the files' names valid") {
    const TemporaryFolder folder;
    const std::string absolute = folder.write("my scenes/t.ppm", one_pixel);
    folder.write("my scenes/m.obj", three_vertices + "f 1 2 3");
    folder.write("deep/er/.keep", "");
    std::filesystem::create_directory_symlink("deep/er", folder / "link");
    Loaded loaded = load_scene(
        folder.write("my scenes/s.rt", "material m bump=t.ppm\nmaterial m texture=t.ppm\nsky day texture=\"" +
                                           absolute + "\"\nmesh 0,0,0 0,1,0 1 1,2,3  file=m.obj # kept\n"));
    const std::string moved =
        "material m bump=t.ppm\nmaterial m texture=\"../../my scenes/t.ppm\"\nsky day texture=\"" + absolute +
        "\"\nmesh 0,0,0 0,1,0 1 1,2,3  file=\"../../my scenes/m.obj\" # kept\n";

    CHECK_THROWS_AS(loaded.document.save(loaded.scene, {}, folder / "absent/s.rt"), std::runtime_error);
    loaded.document.save_copy(loaded.scene, {}, folder / "link/copy.rt");
    CHECK(contents_of(folder / "link/copy.rt") == moved);
    CHECK(loaded.document.text(loaded.scene, {}) == loaded.document.original());

    loaded.document.save(loaded.scene, {}, folder / "link/s.rt");
    CHECK(loaded.document.path() == folder / "link/s.rt");
    CHECK(loaded.document.text(loaded.scene, {}) == moved);
    CHECK(load_scene(folder / "link/s.rt").ok());
}

TEST_CASE("a scene behind a link finds its files beside itself, and saving keeps their names") {
    const TemporaryFolder folder;
    const std::string text = "sp 0,0,0 1 1,2,3 texture=t.ppm\n";
    folder.write("real/t.ppm", one_pixel);
    folder.write("real/s.rt", text);
    std::filesystem::create_symlink("real/s.rt", folder / "link.rt");
    Loaded loaded = load_scene(folder / "link.rt");
    REQUIRE(loaded.ok());
    loaded.document.save(loaded.scene, {}, loaded.document.path());
    CHECK(contents_of(folder / "real/s.rt") == text);
    loaded.document.save(loaded.scene, {}, folder / "copy.rt");
    CHECK(contents_of(folder / "copy.rt") == "sp 0,0,0 1 1,2,3 texture=real/t.ppm\n");
    loaded.document.save(loaded.scene, {}, folder / "link.rt");
    CHECK(contents_of(folder / "real/s.rt") == text);

    std::filesystem::create_symlink("loop.rt", folder / "loop.rt");
    CHECK_THROWS_AS(loaded.document.save(loaded.scene, {}, folder / "loop.rt"), std::runtime_error);
}

}  // namespace minirt::testing
