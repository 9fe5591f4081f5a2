#include "minirt/format/subject.hpp"

#include "format/scenes.hpp"

namespace minirt::testing {
namespace {

const std::string legal = "A 0.2 255,255,255\nC -50.0,0,20 0,0,1 70\nL -40.0,50.0,0.0 0.6 10,0,255\n";
const std::string old_legal = "R 1920 1080\nA 0.2 255,255,255\nc -50,0,20 0,0,1 70\n";

Report checked(const std::string& text, SubjectEdition edition = SubjectEdition::current) {
    return check_subject_text(text, edition);
}

}  // namespace

TEST_CASE("what the subject allows passes, in any order and spacing") {
    for (const std::string& text : {legal,
                                    legal + "\n\n  sp\t0.0,0.0,20.6   12.6 10,0,255 \npl 0,0,-10 0,1.0,0 0,0,225\ncy "
                                            "50,0,20.6 0,0.707,0.707 14.2 21.42 10,0,255",
                                    std::string("L 0,0,0 1\nC 0,0,0 0,0,-0.99 0\nA 0 0,0,0"),
                                    std::string("C 0,0,0 1,0,0 180\nL +1,.5,-2. 0\nA 1 0,0,0")}) {
        CHECK(to_text(checked(text)).empty());
    }
    const std::string shapes =
        "c 0,0,0 1,0,0 9\nl 0,0,0 1 9,9,9\nl 1,1,1 0.5 9,9,9\nsq 0,0,0 1,0,0 2 9,9,9\ntr 0,0,0 1,0,0 0,1,0 9,9,9\n";
    CHECK(
        to_text(checked(old_legal + shapes + "cy 0,0,0 0,1,0 9,9,9 2 3\ncy 0,0,0 0,1,0 2 3 9,9,9", SubjectEdition::old))
            .empty());
}

TEST_CASE("a byte-order mark is an error, and CR line ends are one warning") {
    const Report marked = checked("\xEF\xBB\xBF" + legal);
    REQUIRE(marked.errors == 1);
    CHECK((marked.diagnostics[0].line == 1 && contains(marked.diagnostics[0].message, "byte-order mark")));
    const std::string end = GENERATE("\r\n", "\r");
    const Report report = checked(legal + "sp 0,0,0 1 9,9,9" + end + "sp 0,0,0 2 9,9,9" + end);
    REQUIRE((report.errors == 0 && report.warnings == 1));
    CHECK((report.diagnostics[0].line == 4 && contains(report.diagnostics[0].message, "CR")));
}

TEST_CASE("each thing that the subject does not allow is an error on its line") {
    const std::vector<std::pair<std::string, std::string>> cases{{"A 0.2 255,255,255", "a second ambient light"},
                                                                 {"C 0,0,0 0,0,1 70", "a second camera"},
                                                                 {"L 0,0,0 1 9,9,9", "a second light"},
                                                                 {"SP 0,0,0 1 9,9,9", "spells this \"sp\""},
                                                                 {"sq 0,0,0 0,1,0 1 9,9,9", "no element \"sq\""},
                                                                 {"R 640 480", "no element"},
                                                                 {"pl 0,0,0 0,1.005,0 9,9,9", "from -1 to 1"},
                                                                 {"pl 0,0,0 1,1,0 9,9,9", "length 1, not 1.414"},
                                                                 {"pl 0,0,0 0,0.98,0 9,9,9", "length 1"},
                                                                 {"pl 0,0,0 0,0,0 9,9,9", "length 1"},
                                                                 {"pl 0,0,0 @0,1,0 9,9,9", "three plain numbers"},
                                                                 {"sp 0,0,0 1 9.5,9,9", "whole numbers"},
                                                                 {"sp 0,0,0 1 256,9,9", "0 to 255"},
                                                                 {"sp 0,0,0 1 -1,9,9", "0 to 255"},
                                                                 {"sp 0 0 0 1 9,9,9", "three plain numbers"},
                                                                 {"sp 0,0,0, 1 9,9,9", "three plain numbers"},
                                                                 {"sp 0,,0 1 9,9,9", "three plain numbers"},
                                                                 {"sp 0, 0, 0 1 9,9,9", "three plain numbers"},
                                                                 {"sp 0,0,0 1, 9,9,9", "no comma"},
                                                                 {"sp 0,0,0 1e1 9,9,9", "plain number"},
                                                                 {"sp 0,0,0 --1 9,9,9", "plain number"},
                                                                 {"sp 0,0,0 1.2.3 9,9,9", "plain number"},
                                                                 {"sp 0,0,0 -1 9,9,9", "above 0"},
                                                                 {"sp 0,0,0 1", "colour is missing"},
                                                                 {"sp 0,0,0 1 9,9,9 0.5", "extra fields"},
                                                                 {"sp 0,0,0 1 9,9,9 reflect=1", "no attributes"},
                                                                 {"sp 0,0,0 1 9,9,9 # ball", "no comments"},
                                                                 {"// ball", "no comments"},
                                                                 {"cy 0,0,0 0,1,0 9,9,9 2 3", "no comma"}};
    for (const auto& [line, message] : cases) {
        const Report report = checked(legal + line);
        INFO(line << "\n" << to_text(report));
        REQUIRE(report.errors == 1);
        CHECK(report.diagnostics[0].line == 4);
        CHECK(contains(report.diagnostics[0].message, message));
    }
}

TEST_CASE("the subject's ranges, cases and required lines depend on its edition") {
    CHECK(checked("A 1.1 9,9,9\nC 0,0,0 0,0,1 181\nL 0,0,0 -0.1").errors == 3);
    CHECK(checked("").errors == 3);
    CHECK(checked("A 1 9,9,9\nc 0,0,0 0,0,1 9\nl 0,0,0 1 9,9,9").errors == 2);
    CHECK(checked(legal, SubjectEdition::old).errors == 3);
    CHECK(checked(old_legal + "R 640.5 480\nl 0,0,0 1", SubjectEdition::old).errors == 3);
}

}  // namespace minirt::testing
