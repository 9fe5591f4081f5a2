#include "format/model/obj_file.hpp"
#include "format/scenes.hpp"
#include "support/temporary_folder.hpp"

namespace minirt::testing {
namespace {

bool is_refused(const std::string& text, std::string_view says) {
    const Report report = parse_scene(text, "scene", {Strictness::lenient}).report;
    return report.errors == 1 && contains(report.diagnostics[0].message, says);
}

std::string chain_of_materials(int length) {
    std::string text = "material m1 emit=1\n";
    for (int i = 2; i <= length; ++i)
        text += "material m" + std::to_string(i) + " material=m" + std::to_string(i - 1) + "\n";
    return text + "sp 0,0,0 1 1,2,3 material=m" + std::to_string(length);
}

}  // namespace

TEST_CASE("a line may have 64 KiB") {
    std::string line = "sp 0,0,0 1 1,2,3 #";
    line.resize(65536, 'x');
    CHECK(parse_scene(line + "\r\n").ok());
    CHECK(is_refused(line + "x\r\n", "64 KiB"));
}

TEST_CASE("a line end that straddles two blocks of a file is one line end") {
    const TemporaryFolder folder;
    const Report report = load_scene(folder.write("s.rt", std::string(65535, '#') + "\r\nblob")).report;
    CHECK(report.diagnostics.at(0).line == 2);
}

TEST_CASE("an endless or oversized file is refused before it is read") {
    CHECK(contains(to_text(load_scene("/dev/zero").report), "not text"));
    const TemporaryFolder folder;
    std::filesystem::resize_file(folder.write("s.rt", "sp 0,0,0 1 1,2,3\n"), (std::uintmax_t{1} << 30) + 1);
    CHECK(contains(to_text(load_scene(folder / "s.rt").report), "1 GiB"));
}

TEST_CASE("a scene may have 1,024 lights, lamps included") {
    const std::string lights = repeated("L 0,0,0 1\n", 1023);
    const std::string lamp = "sp 0,0,0 1 1,2,3 lamp=1\n";
    CHECK(parse_scene(lights + "sun 0,1,0 1").ok());
    CHECK(parse_scene(lights + repeated("sp 0,0,0 1 1,2,3 emit=1\n", 2)).ok());
    CHECK(parse_scene(lights + lamp).ok());
    CHECK(is_refused(lights + "sun 0,1,0 1\nsun 0,1,0 1", "1,024 lights"));
    CHECK(is_refused(lights + lamp + lamp, "1,024 lights"));
}

TEST_CASE("a number may be as large as 1e15") {
    CHECK(parse_scene("sp 1e15,-1e15,0 1e15 1,2,3").ok());
    CHECK(is_refused("sp 0,-1000000000000001,0 1 1,2,3", "1e15"));
    CHECK(is_refused("sp 0,0,0 1000000000000001 1,2,3", "1e15"));
    CHECK(is_refused("sp 0.1e400,0,0 1 1,2,3", "1e15"));
    CHECK(is_refused("sp 1" + std::string(400, '0') + "e-1,0,0 1 1,2,3", "1e15"));
    CHECK(tidy_text(opened("sp ." + std::string(400, '0') + "1,1e-400,0 1 1,2,3").scene) == "sp 0,0,0 1 1,2,3\n");
}

TEST_CASE("sixteen materials may build on each other") {
    CHECK(element_at<Body>(opened(chain_of_materials(16)).scene).material.emit == 1);
    CHECK(parse_scene(chain_of_materials(17)).report.errors == 1);
}

TEST_CASE("a mesh's triangles are counted before they are made") {
    const TemporaryFolder folder;
    const auto file = folder.write("m.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\nf 1 2 3\n");
    CHECK(triangle_count(read_obj({file, 3}).model) == 3);
    CHECK_THROWS_WITH(read_obj({file, 2}).model, "line 6: a scene's meshes can have at most 10 million triangles");
}

}  // namespace minirt::testing
