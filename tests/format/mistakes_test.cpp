// The wrong kind of file, and the wrong word.

#include "format/scenes.hpp"
#include "support/temporary_folder.hpp"

namespace minirt::testing {

using namespace std::string_literals;

TEST_CASE("a file of another kind is named, as a scene and as a mesh") {
    const std::string binary_stl = std::string(80, ' ') + "\xD0\x07\0\0"s + std::string(100'000, '\0');
    const std::vector<std::pair<std::string, std::string>> cases{
        {"solid part\n  facet normal 0 0 1\n    outer loop\n", "an STL model"},
        {binary_stl, "an STL model"},
        {"solid" + binary_stl.substr(5), "an STL model"},
        {"glTF\x02\0\0\0"s, "a GLB model"},
        {"{\n \"asset\": {\"version\": \"2.0\"}\n}", "a glTF model"},
        {"ply\nformat ascii 1.0\nelement vertex 3\n", "a PLY model"},
        {"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s, "a PNG image"},
        {"\xFF\xD8\xFF\xE0\0\x10JFIF"s, "a JPEG image"},
    };
    const TemporaryFolder folder;
    for (const auto& [bytes, kind] : cases) {
        const Report as_scene = load_scene(folder.write("file", bytes)).report;
        const Report as_mesh = load_scene(folder.write("s.rt", "mesh 0,0,0 0,1,0 1 1,2,3 file=file")).report;
        INFO(to_text(as_scene) << to_text(as_mesh));
        CHECK((as_scene.errors == 1 && contains(to_text(as_scene), "this is " + kind + ", not a scene")));
        if (kind.ends_with("image")) CHECK(contains(to_text(as_mesh), "it is " + kind + "; a model must be glTF, GLB"));
    }
    CHECK_FALSE(contains(to_text(parse_scene("\x01\x02\x03\x04").report), "UTF"));
}

TEST_CASE("an OBJ file given as a scene is one error, but a scene with a stray v is still a scene") {
    const Report report = parse_scene("# a model\no part\n" + repeated("v 0 0 0\n", 99) + "l 1 2\nf 1 2 3\n").report;
    CHECK((report.errors == 1 && contains(to_text(report), "a Wavefront OBJ model")));
    CHECK(parse_scene("v 1 2 3" + camera_and_shape, "scene", {Strictness::lenient}).ok());
}

TEST_CASE("an identifier is suggested only for a likely slip") {
    const std::vector<std::pair<std::string, std::string>> slips{
        {"SPHERE", "sp"}, {"spere", "sp"},    {"ps", "sp"},   {"pll", "pl"},         {"cyl", "cy"},
        {"bx", "box"},    {"tours", "torus"}, {"light", "L"}, {"spotlight", "spot"}, {"mat", "material"},
    };
    for (const auto& [word, meant] : slips) {
        INFO(word);
        CHECK(contains(to_text(parse_scene(word + " 1").report), "did you mean \"" + meant + "\"?"));
    }
    for (const std::string word : {"dl", "el", "py", "hy", "sl", "ptl", "Ka", "AA", "color:", "display", "tube"}) {
        INFO(word);
        CHECK_FALSE(contains(to_text(parse_scene(word + " 1").report), "did you mean"));
    }
}

}  // namespace minirt::testing
