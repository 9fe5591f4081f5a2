// Textures, meshes and saving, on a real file system.

#include "format/scenes.hpp"
#include "minirt/format/asset_files.hpp"
#include "support/temporary_folder.hpp"

namespace minirt::testing {
namespace {

const std::string one_pixel = "P6 1 1 255\n\x01\x02\x03";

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

TEST_CASE("a name in Windows' or a word processor's spelling finds its file, and keeps its spelling") {
    const TemporaryFolder folder;
    folder.write("tex/old wood.ppm", one_pixel);
    const std::string text = "sp \u22121,0,0 1 1,2,3 texture=\u201Ctex\\old wood.ppm\u201D\n";
    Loaded loaded = load_scene(folder.write("s.rt", text));
    REQUIRE(loaded.ok());
    CHECK(loaded.scene.textures.at(0).file == "tex/old wood.ppm");
    const Id id{Id::Kind::object, 0};
    CHECK(loaded.document.text(loaded.scene, {&id, 1}) == text);
    set_field(loaded.scene, id, "centre", dvec3(-1, 2, 0));
    CHECK(loaded.document.text(loaded.scene, {&id, 1}) == "sp \u22121,2" + text.substr(text.find(",0 ")));
    loaded.document.save_copy(loaded.scene, {&id, 1}, folder / "tex/s.rt");
    CHECK(contains(contents_of(folder / "tex/s.rt"), "texture=\"old wood.ppm\""));

    folder.write("tex\\old wood.ppm", one_pixel);
    CHECK(load_scene(folder / "s.rt").scene.textures.at(0).file == "tex\\old wood.ppm");
}

TEST_CASE("a file's name in the wrong case gets the real one") {
    const TemporaryFolder folder;
    folder.write("Tex/Wood.PPM", one_pixel);
    const auto report_on = [&](const std::string& name) {
        return to_text(load_scene(folder.write("s.rt", "sp 0,0,0 1 1,2,3 texture=" + name)).report);
    };
    CHECK(contains(report_on("tex/wood.ppm"), "did you mean \"Tex/Wood.PPM\"?"));
    CHECK(contains(report_on("TEX\\Wood.PPM"), "did you mean \"Tex/Wood.PPM\"?"));
    CHECK_FALSE(contains(report_on("tex/stone.ppm"), "did you mean"));
    CHECK(contains(to_text(load_scene(folder / "S.RT").report), "/s.rt\"?"));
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

TEST_CASE("a normal map is no plane's normal, and moves with the scene") {
    const TemporaryFolder folder;
    folder.write("in/n.ppm", one_pixel);
    const Loaded loaded = load_scene(folder.write("in/s.rt", "pl 0,0,0 1,0,0 1,2,3 normal=n.ppm"));
    CHECK(std::get<Plane>(loaded.scene.objects[0]->shape).axis == dvec3(1, 0, 0));
    loaded.document.save_copy(loaded.scene, {}, folder / "s.rt");
    CHECK(contents_of(folder / "s.rt") == "pl 0,0,0 1,0,0 1,2,3 normal=in/n.ppm");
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
