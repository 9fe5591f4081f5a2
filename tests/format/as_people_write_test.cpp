#include <clocale>
#include <locale>

#include "format/scenes.hpp"

namespace minirt::testing {

TEST_CASE("untidy lines mean what tidy ones do, silently") {
    const std::string ball = "sp 1,0.5,-20 5 255,0,0";
    const std::string tube = "cy 0,0,0 0,1,0 0.6 2 9,9,9";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"\t sp\t1,0.5,-20 \t 5\t255,0,0\t", ball},
        {"\xEF\xBB\xBFsp 1,0.5,-20 5 255,0,0\r", ball},
        {"# one\r// two\rsp 1,0.5,-20 5 255,0,0#three \xFF\x01\"", ball},
        {std::string("sp 1,0.5,-20 5 255,0,0 // \0", 27), ball},
        {"SP +1,.5,-2e1 5. 255.0,-0,1e-999", ball},
        {"sp 1 , 0.5 ,-20, 5, 255, 0, 0,", ball},
        {"sp 1 0.5 -20  5  255 0 0", ball},
        {"sp\u00A01,0.5,-20\u00A05 255,0,0", ball},
        {"sp 1,0.5,-20 5 255,0,0, REFLECT = .5, Checker=1 2 3", ball + " reflect=0.5 checker=1,2,3"},
        {"sp 1,0.5,-20 5 255,0,0 name=a//b,c=d", ball + " name=\"a//b,c=d\""},
        {"sp 1,5e\u22121,\u221220 5 255,0,0", ball},
        {"sp 1 0.5 \u201320 5 255,0,0", ball},
        {ball + " name=\u201Ca #b\u201D", ball + " name=\"a #b\""},
        {ball + " name=\u201Ea b\u201C # \"", ball + " name=\"a b\""},
        {ball + " name=\"a b\u201D", ball + " name=\"a b\""},
        {ball + " name=\"\u201Ca\u201D\"", ball + " name=\"\u201Ca\u201D\""},
        {ball + " name=a\u201Cb\u201D\u22121", ball + " name=a\u201Cb\u201D\u22121"},
        {"cy 0,0,0 0,1,0 0.6, 2, 9,9,9", tube},
        {"cy 0, 0, 0, 0, 1, 0, 0.6, 2, 9, 9, 9", tube},
        {"cy 0 0 0 0 1 0 0.6 2 9 9 9", tube},
        {"cy 0,0,0 0,1,0 9, 9, 9 0.6 2", tube},
        {"cy 0,0,0, 0,1,0, 9,9,9, 0.6, 2,", tube},
        {"cy 0 0 0  0 1 0  9 9 9  0.6 2", tube},
        {"cu 0 0 0  1 0 0  2  9 9 9", "cu 0,0,0 1,0,0 2 9,9,9"},
        {"cu 0 0 0  2  9 9 9", "cu 0,0,0 2 9,9,9"},
        {"cu 0,0,0, 2, 9,9,9", "cu 0,0,0 2 9,9,9"},
        {"c 0,1,9,  0,-0.1,-1  60", "C 0,1,9 0,-0.1,-1 60"},
        {"C 0,1,9 @ 0 0 0 60 HANDED=Left", "C 0,1,9 0,-1,-9 60 handed=left"},
        {"l 1 2 3 0.5 4 5 6", "L 1,2,3 0.5 4,5,6"},
        {"SKY 1 2 3 4 5 6", "sky 1,2,3 4,5,6"},
    };
    for (const auto& [untidy, tidy] : cases) {
        INFO(untidy);
        const std::string read = tidy_text(opened(untidy + camera_and_shape, Strictness::strict).scene);
        CHECK(read == tidy_text(opened(tidy + camera_and_shape).scene));
        CHECK(contains(read, tidy + "\n"));
    }
}

TEST_CASE("a warning says what was assumed, and --strict makes it an error") {
    struct Case {
        std::string line;
        std::string says;
        std::string means;
    };
    const std::vector<Case> cases{
        {"pl 0,0,0 0,1,0 0 0 0 0 255,255,255", "extra fields", "pl 0,0,0 0,1,0 255,255,255"},
        {"sp 0,0,0 5 9,9,9 shiny 0.3 emit=1", "extra fields", "sp 0,0,0 5 9,9,9 emit=1"},
        {"sp 0,0,0 5 9,9,9 reflct=0.3", "did you mean \"reflect\"?", "sp 0,0,0 5 9,9,9"},
        {"L 0,0,0 0.5 7", "extra fields", "L 0,0,0 0.5"},
        {"pl 0,0,0 0,0,0 9,9,9", "using 0,1,0", "pl 0,0,0 0,1,0 9,9,9"},
        {"C 0,0,5 0,0,0 60", "looking at the objects", "C 0,0,5 0,0,-1 60"},
        {"C 0,0,0 0,0,1 0", "using 1", "C 0,0,0 0,0,1 1"},
        {"C 0,0,0 0,0,1 180", "using 179", "C 0,0,0 0,0,1 179"},
        {"sp 0,0,0 0 9,9,9", "not drawn", "sp 0,0,0 0 9,9,9"},
        {"tr 0,0,0 1,1,1 2,2,2 9,9,9", "no area", "tr 0,0,0 1,1,1 2,2,2 9,9,9"},
        {"L 0,0,0 1.5", "above 1", "L 0,0,0 1.5"},
        {"sp 0,0,0 5 1.0,0.5,0", "0 to 1", "sp 0,0,0 5 255,128,0"},
        {"co 0,0,0 0,1,0 1 2 9,9,9", "cone apex axis diameter height", "cone 0,0,0 0,1,0 1 2 9,9,9"},
        {"pl 0,0,0 0,90,0 9,9,9", "50 or more", "pl 0,0,0 0,90,0 9,9,9"},
        {"R 16385 1e99", "16384", "R 16384 16384"},
        {"R 0 600", "ignoring", ""},
        {"R 800x600", "ignoring", ""},
        {"R 1 2\nR 3 4", "last one", "R 3 4"},
        {"sp 0,0,0 5 9,9,9 emit=1 emit=2", "last one", "sp 0,0,0 5 9,9,9 emit=2"},
        {"material m emit=1\nmaterial m blur=1", "last one", "material m blur=1"},
        {"sp 0,0,0 5", "light grey", "sp 0,0,0 5 200,200,200"},
        {"sp 0,0,0 5 #ff0000", "R,G,B", "sp 0,0,0 5 200,200,200"},
    };
    for (const auto& [line, says, means] : cases) {
        INFO(line);
        const Loaded loaded = opened(line + camera_and_shape);
        REQUIRE(loaded.report.diagnostics.size() == 1);
        CHECK(contains(loaded.report.diagnostics[0].message, says));
        CHECK(tidy_text(loaded.scene) == tidy_text(opened(means + camera_and_shape).scene));
        CHECK_FALSE(parse_scene(line + camera_and_shape, "scene", {Strictness::strict}).ok());
    }
}

TEST_CASE("a scene may lack its camera or its shapes") {
    CHECK(contains(to_text(opened("sp 0,0,0 1 1,2,3").report), "scene: warning: there is no camera"));
    CHECK(contains(to_text(opened("C 0,0,0 0,0,1 60").report), "scene: warning: there are no shapes"));
}

TEST_CASE("warnings of one kind come once, with a count") {
    const Report report = opened(repeated("sp 0,0,0 1 1,2,3 0.5\n", 10000) + camera_and_shape).report;
    REQUIRE(report.diagnostics.size() == 1);
    CHECK(headline(report, report.diagnostics[0]) ==
          "scene:1:18: warning: ignoring extra fields, here \"0.5\" (10000 times)");
}

TEST_CASE("a locale with decimal commas changes nothing") {
    struct Commas : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
    std::setlocale(LC_ALL, "de_DE.UTF-8");  // Where the system has it.
    const std::string text = tidy_text(parse_scene("sp 0.5,0,0 1.25 1,2,3").scene);
    std::locale::global(before);
    CHECK(text == "sp 0.5,0,0 1.25 1,2,3\n");
}

}  // namespace minirt::testing
