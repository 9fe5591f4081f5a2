#include "cli/shell.hpp"
#include "support/catch.hpp"

namespace minirt::testing {
namespace {

/// The middle pixel sees the front of a ball. One light is behind the eye, one behind the ball and one behind a cube.
struct ProbeShell : Shell {
    ProbeShell() {
        write("ball.rt",
              "R 5 5\r\n# a comment\r\n\r\nC 0,0,5 0,0,-1 60\r\nA 0.2 255,255,255\r\nL 0,0,9 0.5\r\nL 0,0,-9 1\r\n"
              "L 4,0,4 1\r\nsp 0,0,0 2 200,100,0\r\ncu 2,0,2.5 1 9,9,9\r\n");
    }
};

}  // namespace

TEST_CASE_METHOD(ProbeShell, "--probe prints a pixel's ray, hit, lights and colour, with their lines") {
    const Outcome outcome = run("minirt ball.rt --probe 2,2");
    CHECK(outcome.status == 0);
    for (const char* line : {"from 0,0,5 along 0,0,-1\n", "sphere on line 9\n", "distance   4\n", "point      0,0,1\n",
                             "ambient    40.0,20.0,0.0\n", "line 6: cosine 1.00000, adds 100.0,50.0,0.0\n",
                             "line 7: cosine -1.00000, behind the surface\n",
                             "line 8: cosine 0.60000, blocked by the cube on line 10\n", "colour     140,70,0\n"})
        CHECK(outcome.out.find(line) != std::string::npos);
}

TEST_CASE_METHOD(ProbeShell, "--json gives the same for programs") {
    CHECK(run("minirt ball.rt --probe 0,2 --json | sed -E 's/-?[0-9.]{3,}/N/g'").out ==
          "{\"colour\": [0, 0, 0], \"ray\": {\"origin\": [0, 0, 5], \"direction\": [N, 0, N], \"hit\": null}}\n");
    CHECK(run("minirt ball.rt --probe 2,2 --json | grep -oE '\"(line|blocked_by|reflected|refracted)\": [0-9a-z]+' | "
              "cut -d' ' -f2 | xargs")
              .out == "9 6 null 7 null 8 10 null null\n");
}

TEST_CASE_METHOD(ProbeShell, "a probe that makes no sense is refused") {
    for (const char* options : {"--probe 5,0", "--probe 2", "--probe -1,2", "--probe 1.5,2", "--json",
                                "--probe 1,1 -o a.png", "--probe 1,1 --mode path"}) {
        INFO(options);
        const Outcome outcome = run(std::string("minirt ball.rt ") + options);
        CHECK(outcome.status == 2);
        CHECK(outcome.out.empty());
    }
}

}  // namespace minirt::testing
