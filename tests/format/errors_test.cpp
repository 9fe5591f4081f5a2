#include "format/scenes.hpp"

namespace minirt::testing {

TEST_CASE("a report shows every problem in its place") {
    const std::string text = repeated("\r\n", 6) + "sp  0,2,-4   1O   255,0,0\r\npl 0,0,0 0,1,0 1,2,3\r\ncyl 1\r\n";
    CHECK(to_text(parse_scene(text, "room.rt").report) == R"(Error: cannot open room.rt (2 problems)
room.rt:7:14: error: a sphere's diameter must be a number, found "1O"
    7 | sp  0,2,-4   1O   255,0,0
      |              ^~
room.rt:9:1: error: unknown element "cyl"; did you mean "cy"?
    9 | cyl 1
      | ^~~
Use --lenient to open the scene without these lines.
)");
}

TEST_CASE("each fault is one error that names its cause") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"sphere 0,0,0 1 1,2,3", "did you mean \"sp\"?"},
        {"sp 0,0,0", "diameter is missing"},
        {"sp 0,0 5 255,0,0", "centre must be three numbers"},
        {"sp 0,,0,0 5 255,0,0", "centre must be three numbers"},
        {"sp 0,5,0,0 5 255,0,0", "a point, not a comma"},
        {"sp 0,0,0 2,5 255,0,0", "decimal point, not a comma, found \"2,5\""},
        {"sp 0,0,0 255,0,0", "diameter must be one number"},
        {"sp 0,0,0 nan 1,2,3", "found \"nan\""},
        {"sp 0,-inf,0 1 1,2,3", "found \"0,-inf,0\""},
        {"sp 0,0,0 1e999 1,2,3", "1e15"},
        {"sp 0,0,0 0x10 1,2,3", "must be a number"},
        {"sp 0,0,0 -1 1,2,3", "must not be negative"},
        {"sp 0,0,0 1 256,0,0", "from 0 to 255"},
        {"sp 0,0,0 1 red", "R,G,B"},
        {"sp 0,0,0 1 1,2,3 reflect=0,5", "decimal point"},
        {"sp 0,0,0 1 1,2,3 reflect= emit=1", "reflect is missing"},
        {"sp 0,0,0 1 1,2,3 emit=-1", "must not be negative"},
        {"sp 0,0,0 1 1,2,3 material=glass reflect=0.5", "at most 1"},
        {"sp 0,0,0 1 1,2,3 material=glas", "did you mean \"glass\"?"},
        {"sp 0,0,0 1 1,2,3 name=\"open", "quotes"},
        {"sp 0,0,0 1 1,2,3 \x01", "not text"},
        {"cy 0,0,0 0,1,0 1 1 1,2,3 caps=maybe", "no or yes"},
        {"pl 0,0,0 0,1,0 1,2,3 lamp=1", "cannot be a lamp"},
        {"terrain 0,0,0 1 1 1,2,3 seed=1.5", "whole number"},
        {"mesh 0,0,0 0,1,0 1 1,2,3", "file="},
        {"material m reflect=2\nsp 0,0,0 1 1,2,3 material=m", "from 0 to 1"},
        {"material a material=b\nmaterial b material=a", "on itself"},
        {"A 1.5 1,2,3", "an ambient light's ratio must be from 0 to 1"},
        {"A 1 1,2,3\nA 1 1,2,3", "second ambient"},
        {"C 0,0,0 0,0,1 181", "from 0 to 180"},
        {"L 0,0,0 1 255,255", "R,G,B"},
        {"sp 0,0,0 1 1,2,3 roughness=1.5", "roughness must be from 0 to 1"},
        {"render fast", "trace, path, flat, march, steps"},
        {"render samples=4", "mode is missing"},
        {"render path samples=0", "from 1 to 65536"},
        {"render path depth=2.5", "whole number"},
        {"sky day brightness=-1", "must not be negative"},
        {"sky dusk", "day, night, or two colours"},
        {"sky", "day, night, or two colours"},
    };
    for (const auto& [line, says] : cases) {
        const Report report = parse_scene(line + camera_and_shape).report;
        INFO(line << "\n" << to_text(report));
        REQUIRE(report.errors == 1);
        CHECK(contains(report.diagnostics[0].message, says));
        CHECK(opened(line + camera_and_shape, Strictness::lenient).report.warnings >= 1);
    }
}

TEST_CASE("what is not a scene is refused, even leniently") {
    using namespace std::string_literals;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "no elements"},
        {"\xEF\xBB\xBF# only a comment\n\n", "no elements"},
        {"\xFF\xFEs\0p\0"s, "UTF-8"},
        {"s\0p\0 \0"s, "UTF-16"},
        {"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s, "a PNG image"},
        {"A 0.2 1,2,3\nblob 1\nsp 0,0", "unknown element"},
    };
    for (const auto& [text, says] : cases) {
        const std::string report = to_text(parse_scene(text, "scene", {Strictness::lenient}).report);
        INFO(report);
        CHECK((report.starts_with("Error") && contains(report, says)));
    }
    CHECK(contains(to_text(load_scene(MINIRT_SOURCE_DIR).report), "folder"));
    CHECK(contains(to_text(load_scene(MINIRT_SOURCE_DIR "/absent.rt").report), "No such file"));
}

TEST_CASE("a lenient load draws each shape whose geometry can be read") {
    const Loaded loaded = opened(
        "sp 0,0,0 1 300,0,0 emit=1\nsp 0,0 1\nL 0,0,0 1 radius=x\nblob\n"
        "sp 0,0,0 2 1,2,3 blur=7 material=unknown texture=absent.png",
        Strictness::lenient);
    CHECK(tidy_text(loaded.scene) == "sp 0,0,0 1 200,200,200 emit=1\nsp 0,0,0 2 1,2,3\n");
}

TEST_CASE("the first twenty problems are shown, then a count") {
    const Report report = parse_scene(repeated("sp 0,0,0 x\nblob\n", 5000)).report;
    REQUIRE(report.diagnostics.size() == 20);
    for (std::size_t i = 0; i < 20; ++i) CHECK(report.diagnostics[i].line == i + 1);
    CHECK(contains(to_text(report), "(10000 problems)"));
    CHECK(contains(to_text(report), "and 9980 more"));
}

TEST_CASE("an excerpt is safe on a terminal, and its caret counts characters") {
    const Diagnostic error = parse_scene("sp\t0,0,0 1 1,2,3 name=été emit=x # \x1B[2J\xFF").report.diagnostics.at(0);
    CHECK(error.excerpt == "sp 0,0,0 1 1,2,3 name=été emit=x # ?[2J?");
    CHECK(error.column == 32);
    CHECK(error.underline == std::string(31, ' ') + "^");
}

TEST_CASE("a load can be cancelled") {
    std::stop_source stop;
    stop.request_stop();
    CHECK_FALSE(parse_scene(camera_and_shape, "scene", {.stop = stop.get_token()}).ok());
}

}  // namespace minirt::testing
