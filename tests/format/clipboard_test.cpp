#include "minirt/format/clipboard.hpp"

#include "format/random_edits.hpp"
#include "format/scenes.hpp"
#include "minirt/scene/groups.hpp"
#include "support/temporary_folder.hpp"

namespace minirt::testing {
namespace {

const std::string dining_room =
    "material oak material=wood reflect=0.1\nmaterial wood specular=0.2\nmaterial unused\n"
    "group leg 0,1,0 0,1,0 in=chair\ngroup chair 5,0,0 0,1,0\n"
    "cu 0,0,0 1 1,2,3 material=oak in=leg\nsp 0,0,0 1 1,2,3 in=chair role=cut\n"
    "copy leg 1,1,0 0,1,0 in=chair\ncopy chair 7,0,0 0,1,0\n";

/// Returns the lines that were added.
std::string paste(Scene& scene, std::string_view text, const std::filesystem::path& folder = {}) {
    const Pasted pasted = read_clipboard(scene, text, folder);
    INFO(to_text(pasted.report));
    REQUIRE(pasted.report.diagnostics.empty());
    Scene added{.textures = scene.textures, .models = scene.models};
    for (const Element& element : pasted.elements) {
        if (const auto problem = edit_problem(scene, next_id(scene, kind_of(element)), element)) FAIL(*problem);
        add_element(scene, element);
        add_element(added, element);
    }
    return tidy_text(added);
}

std::string copied(const Scene& scene, Id id, const std::filesystem::path& folder = {}) {
    return clipboard_text(scene, std::array{id}, folder);
}

}  // namespace

TEST_CASE("copied text has what its elements need, and no more") {
    const Scene scene = opened(dining_room).scene;
    CHECK(copied(scene, {Id::Kind::object, 1}) == "sp 0,0,0 1 1,2,3\n");
    CHECK(copied(scene, {Id::Kind::copy, 0}) ==
          "material oak material=wood reflect=0.1\nmaterial wood specular=0.2\ngroup leg 0,1,0 0,1,0 hidden=yes\n"
          "cu 0,0,0 1 1,2,3 material=oak in=leg\ncopy leg 1,1,0 0,1,0\n");
    for (const Id id : all_ids(scene)) {
        Scene empty;
        CHECK(all_elements(opened(paste(empty, copied(scene, id))).scene).size() ==
              all_elements(opened(copied(scene, id)).scene).size());
    }
}

TEST_CASE("pasting into the same scene renames groups, and shares materials and the groups of copies") {
    Scene scene = opened(dining_room).scene;
    CHECK(paste(scene, copied(scene, {Id::Kind::copy, 1})) == "copy chair 7,0,0 0,1,0\n");
    const std::string chair = copied(scene, {Id::Kind::group, 1});
    CHECK(paste(scene, chair) ==
          "group chair2 5,0,0 0,1,0\ngroup leg2 0,1,0 0,1,0 in=chair2\ncu 0,0,0 1 1,2,3 material=oak in=leg2\n"
          "sp 0,0,0 1 1,2,3 in=chair2 role=cut\ncopy leg2 1,1,0 0,1,0 in=chair2\n");
    CHECK(contains(paste(scene, chair), "group chair3 "));
}

TEST_CASE("pasting changes nothing that is in the scene already") {
    Scene scene = opened("material wood emit=1\ngroup leg 0,0,0 0,1,0\nsp 0,0,0 1 1,2,3 material=glass in=leg").scene;
    CHECK(paste(scene, copied(opened(dining_room).scene, {Id::Kind::copy, 0})) ==
          "material wood2 specular=0.2\nmaterial oak material=wood2 reflect=0.1\ngroup leg2 0,1,0 0,1,0 hidden=yes\n"
          "cu 0,0,0 1 1,2,3 material=oak in=leg2\ncopy leg2 1,1,0 0,1,0\n");
    CHECK(paste(scene, "material glass material=glass ior=2\nsp 0,0,0 1 1,2,3 material=glass") ==
          "material glass2 material=glass ior=2\nsp 0,0,0 1 1,2,3 material=glass2\n");
}

TEST_CASE("a pasted element takes no name that keys use, and its own keys follow it") {
    const std::string ball = "sp 0,0,0 1 1,2,3 name=ball\n";
    Scene scene = opened(ball).scene;
    CHECK(paste(scene, ball) == ball);
    CHECK(paste(scene, ball + "key 1 ball diameter=2") == "sp 0,0,0 1 1,2,3 name=ball2\nkey 1 ball2 diameter=2\n");
    CHECK(paste(scene, "L 0,0,0 1 1,2,3 name=ball2") == "L 0,0,0 1 1,2,3 name=ball3\n");
}

TEST_CASE("a material that the scene has already is not keyed twice") {
    const std::string glow = "material glow emit=1\nkey 1 glow emit=2\n";
    Scene scene = opened(glow).scene;
    const Pasted pasted = read_clipboard(scene, glow, {});
    CHECK(pasted.report.diagnostics.empty());
    CHECK(pasted.elements.empty());
}

TEST_CASE("typed text may name the scene's groups and materials, and its faults are reported as a file's") {
    Scene scene = opened(dining_room).scene;
    const std::string typed = "sp 0,0,0 1 1,2,3 material=oak in=leg\ncopy chair 9,0,0 0,1,0\n";
    CHECK(paste(scene, typed) == typed);
    const Pasted faulty = read_clipboard(scene, "sp 0,0,0 1 1,2,3\r\ncopy chiar 0,0,0 0,1,0", {});
    CHECK(faulty.elements.empty());
    CHECK(
        contains(to_text(faulty.report), "the clipboard:2:6: error: unknown group \"chiar\"; did you mean \"chair\"?"));
    for (const char* text : {"", " # nothing\n", "Dear Sir,", "\x01\x02"})
        CHECK(read_clipboard(scene, text, {}).report.errors == 1);
}

TEST_CASE("pasted files are found from another folder, and not read twice") {
    const TemporaryFolder folder;
    std::filesystem::create_directories(folder / "a");
    std::filesystem::create_directories(folder / "b");
    folder.write("a/m.obj", three_vertices + "f 1 2 3\n");
    folder.write("a/t.ppm", "P3 1 1 255 1 2 3\n");
    const std::string line = "mesh 0,0,0 0,1,0 1 1,2,3 file=m.obj texture=t.ppm\n";
    Scene scene = load_scene(folder.write("a/s.rt", line)).scene;
    const std::string text = copied(scene, {Id::Kind::object, 0}, folder / "a");
    CHECK(paste(scene, text, folder / "a") == line);
    CHECK(scene.models.size() + scene.textures.size() == 2);
    Scene above;
    CHECK(paste(above, text, folder / ".") == "mesh 0,0,0 0,1,0 1 1,2,3 file=a/m.obj texture=a/t.ppm\n");
    Scene beside;
    CHECK(load_scene(folder.write("b/s.rt", paste(beside, text, folder / "b"))).ok());
}

}  // namespace minirt::testing
