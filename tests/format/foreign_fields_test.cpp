// Textures and materials as other miniRT programs write them.

#include "format/scenes.hpp"
#include "support/temporary_folder.hpp"

namespace minirt::testing {
namespace {

constexpr Id ball{Id::Kind::object, 0};

/// A repository whose scenes are two folders down from where its images are named from.
struct Repository : TemporaryFolder {
    Repository() {
        for (const char* name : {"tex/earth.ppm", "tex/rock bump.ppm", "tex/WallNormal.ppm", "tex/display.ppm",
                                 "tex/bumper.ppm", "tex/abnormal.ppm", "tex/earthbump.ppm", "tex/wallnormal.ppm",
                                 "tex/slabnormalmap.ppm", "tex/very_abnormal.ppm"})
            write(name, "P6 1 1 255\nabc");
        write("tex/broken.png", "no image");
    }

    Loaded with(const std::string& fields) const {
        Loaded loaded =
            load_scene(write("scenes/bonus/s.rt", "C 0,0,9 0,0,-1 60\nsp 0,0,0 2 200,0,0 " + fields + "\n"));
        REQUIRE(loaded.ok());
        return loaded;
    }

    std::string attributes_for(const std::string& fields) const {
        const std::string text = tidy_text(with(fields).scene);
        const std::size_t start = text.find("200,0,0") + 7;
        return text.substr(start, text.size() - start - 1);
    }
};

}  // namespace

TEST_CASE_METHOD(Repository, "an extra field that names an image becomes the texture, the bump map or the normal map") {
    for (const char* fields :
         {"tex/earth.ppm", "./tex/earth.ppm", "texture:tex/earth.ppm", "0.5 txm:2:tex/earth.ppm,1.5",
          "-t \"tex/earth.ppm\"", "x=tex/earth.ppm", "tex\\earth.ppm"})
        CHECK(attributes_for(fields) == " texture=../../tex/earth.ppm");
    for (const char* fields :
         {"bm:tex/earth.ppm:0.8", "bump tex/earth.ppm", "-b tex/earth.ppm", "bump_xpm=tex/earth.ppm"})
        CHECK(attributes_for(fields) == " bump=../../tex/earth.ppm");
    for (const std::string file : {"tex/display.ppm", "tex/bumper.ppm", "tex/abnormal.ppm", "tex/very_abnormal.ppm"})
        CHECK(attributes_for(file) == " texture=../../" + file);
    for (const std::string file : {"tex/wallnormal.ppm", "tex/slabnormalmap.ppm"})
        CHECK(attributes_for(file) == " normal=../../" + file);
    for (const char* fields : {"t:tex/earth.ppm;b:tex/earthbump.ppm", "tex/earth.ppm,tex/earthbump.ppm"})
        CHECK(attributes_for(fields) == " texture=../../tex/earth.ppm bump=../../tex/earthbump.ppm");
    CHECK(attributes_for("n:tex/earth.ppm") == " normal=../../tex/earth.ppm");
    CHECK(attributes_for("\"tex/rock bump.ppm\" tex/earth.ppm bump:tex/WallNormal.ppm") ==
          " texture=../../tex/earth.ppm bump=\"../../tex/rock bump.ppm\" normal=../../tex/WallNormal.ppm");
}

TEST_CASE_METHOD(Repository, "words give checks and materials, but the line's own attributes come first") {
    for (const char* fields :
         {"checker", "1 CHESS", "t:checkerboard", "checker:0.5", "checker 1", "0 checker", "checker:1 0"})
        CHECK(attributes_for(fields) == " checker=0,0,0");
    CHECK(attributes_for("mirror") == " material=mirror");
    CHECK(attributes_for("mat:GLASS:1.5") == " material=glass");
    CHECK(attributes_for("m_metal") == " material=metal");
    CHECK(attributes_for("glass material=matte") == " material=matte");
    CHECK(attributes_for("glass reflect=0.5") == " reflect=0.5");
    for (const char* fields :
         {"tex/missing.ppm", "tex/broken.png", "metal:0", "checker:false", "no_checker", "checker 0", "checker: 0",
          "mirror 0.0", "checker off", "fibreglass", "0.5 32", "maps/checker.xpm"}) {
        CHECK(attributes_for(fields).empty());
        CHECK(contains(to_text(with(fields).report), "ignoring extra fields"));
    }
}

TEST_CASE_METHOD(Repository, "one warning says what was guessed") {
    const Report report = with("t:tex/earth.ppm\nsp 0,0,0 1 9,9,9 glass\nsp 1,0,0 1 9,9,9 glass chess").report;
    REQUIRE(report.warnings == 1);
    CHECK(report.diagnostics[0].line == 2);
    CHECK(contains(report.diagnostics[0].message,
                   "\"t:tex/earth.ppm\" for texture=../../tex/earth.ppm, \"glass\" for material=glass, \"chess\" for "
                   "checker=255,255,255"));
}

TEST_CASE_METHOD(Repository, "saving keeps the text that was guessed from, and every edit") {
    Loaded loaded = with("t:tex/earth.ppm mirror");
    const auto saved_and_opened = [&](const std::string& name) {
        loaded.document.save(loaded.scene, {&ball, 1}, path() / name);
        return element_at<Body>(load_scene(path() / name).scene).material;
    };
    set_field(loaded.scene, ball, "diameter", 3.0);
    CHECK(contains(loaded.document.text(loaded.scene, {&ball, 1}), "sp 0,0,0 3 200,0,0 t:tex/earth.ppm mirror\n"));
    set_field(loaded.scene, ball, "reflect", 0.5);
    const Material moved = saved_and_opened("moved.rt");
    CHECK((moved.texture && moved.base == "mirror" && moved.reflect == 0.5));
    set_field(loaded.scene, ball, "texture", Value());
    const Material cleared = saved_and_opened("moved.rt");
    CHECK((!cleared.texture && cleared.base == "mirror"));
    CHECK(contains(contents_of(path() / "moved.rt"), "t:tex/earth.ppm"));
}

}  // namespace minirt::testing
