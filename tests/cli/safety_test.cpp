// Writing an image harms nothing else: not the scene's files, not a file's metadata, not the terminal.
#include "cli/shell.hpp"
#include "support/catch.hpp"

using namespace minirt;
using testing::contents_of;
using testing::Shell;

namespace {

const std::string ball = "C 0,0,9 0,0,-1 30\nsp 0,0,0 1 9,9,9";
const std::string image = "P2 1 1 9 5";

}  // namespace

TEST_CASE_METHOD(Shell, "an image never replaces a file that the scene reads, by any path or link") {
    const std::string mesh = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    const std::string scene =
        ball + " texture=moon.png bump=../a.bmp\nsky day texture=sky.png\nmesh 0,0,0 0,1,0 1 9,9,9 file=m.obj\n";
    const std::vector<std::pair<std::string, std::string>> files{
        {"sub/moon.png", image}, {"a.bmp", image}, {"sub/sky.png", image}, {"sub/m.obj", mesh}, {"sub/a.rt", scene}};
    for (const auto& [name, bytes] : files) write(name, bytes);
    REQUIRE(run("ln -s sub/moon.png soft.png; ln sub/moon.png hard.png; ln -s sub dir; ln -s sub/m.obj m.png;"
                "ln sub/a.rt scene.png; minirt sub/a.rt --size 9x9 -o moon.png")
                .status == 0);
    for (const char* command :
         {"minirt sub/a.rt -o sub/moon.png", "minirt sub/a.rt --save", "minirt sub/a.rt -o soft.png",
          "minirt sub/a.rt -o hard.png", "minirt dir/a.rt -o \"$PWD\"/sub/../dir/sky.png", "minirt sub/a.rt -o m.png",
          "minirt sub/a.rt -o scene.png", "minirt sub/a.rt --bench 1 -o a.bmp", "minirt sub/a.rt -o - 1<>a.bmp",
          "cd sub; cat a.rt | minirt - -o moon.png", "cd sub; minirt - -o ../scene.png <a.rt"}) {
        const auto outcome = run(command);
        CAPTURE(command, outcome.err);
        CHECK(outcome.status == 1);
        CHECK(outcome.says("it would overwrite the scene"));
        for (const auto& [name, bytes] : files) CHECK(contents_of(path() / name) == bytes);
    }
}

TEST_CASE_METHOD(Shell, "nor a file that the scene names on a line that was not loaded") {
    write("good.png", image);
    for (const char* name : {"moon.png", "my moon.png"}) write(std::string("tex/") + name, "damaged");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"sp 0,0,0 1 9,9,9 texture=tex/moon.png", "moon.png"},
        {"sp 0,0 texture=tex/moon.png", "moon.png"},
        {"sp 0,0 texture=“tex/my moon.png”", "my moon.png"},
        {"sphere 0,0,0 1 9,9,9 bump = \"tex/my moon.png\"", "my moon.png"},
        {"sp 0,0,0 1 9,9,9 texture=tex/my moon.png", "my moon.png"},
        {"sp 0,0,0 1 9,9,9 textur=tex\\Moon.PNG", "moon.png"},
        {"sky day texture=tex/moon.png\nsky day texture=good.png", "moon.png"},
        {"mesh 0,0,0 0,1,0 1 9,9,9 file=tex/moon.png", "moon.png"},
        {"sp 0,0,0 1 9,9,9 texture=tex/missing.png", "missing.png"},
    };
    for (const auto& [line, name] : cases) {
        write("a.rt", std::string(ball).append(" # other.png\n").append(line));
        const auto outcome = run("minirt a.rt --lenient --size 9x9 -o 'tex/" + name + "'");
        CAPTURE(line, outcome.err);
        CHECK(outcome.status == 1);
        CHECK(outcome.says("the scene names it"));
        CHECK(run("minirt a.rt --lenient --size 9x9 -o other.png").status == 0);
    }
    CHECK(contents_of(path() / "tex/moon.png") == "damaged");
}

TEST_CASE_METHOD(Shell, "a replaced file keeps its ACL and extended attributes, and gains none") {
    write("a.rt", ball);
    if (run("touch a.png b.png; chmod 640 ?.png; setfacl -m u:7:rw a.png && setfattr -n user.x -v y a.png").status !=
        0) {
        WARN("this file system has no ACLs or extended attributes");
        return;
    }
    const std::string metadata = "getfacl -n ?.png; getfattr -d ?.png";
    const std::string before = run("setfacl -d -m u:8:rwx .;" + metadata).out;
    CHECK(run("minirt a.rt --size 9x9 -o a.png && minirt a.rt --size 9x9 -o b.png").status == 0);
    CHECK(run(metadata).out == before);
}

TEST_CASE_METHOD(Shell, "no escape code in a name reaches the terminal") {
    const std::string name = "é\033[2J\r\a\xC2\x9B\x9B";
    write(name + ".rt", ball);
    for (const std::string& arguments :
         {"-o '" + name + "/a.png'", "'" + name + ".rt' --camera 2 -o -", "'--" + name + "'", "-o '" + name + "'",
          "--simd '" + name + "'", "--check '" + name + "'"}) {
        const auto outcome = run("minirt " + arguments);
        CAPTURE(outcome.err);
        CHECK(outcome.says("é?[2J?????"));
    }
}
