// --compare, --subject, and the warning about an empty picture.

#include "cli/shell.hpp"
#include "support/catch.hpp"

namespace minirt::testing {
namespace {

const std::string lit_ball = "A 0.2 255,255,255\nC 0,0,9 0,0,-1 60\nL 5,5,9 0.7 255,255,255\nsp 2,1,0 4 255,0,0\n";

}  // namespace

TEST_CASE_METHOD(Shell, "--compare passes a correct picture, and explains a wrong one") {
    write("s.rt", lit_ball);
    REQUIRE(run("minirt s.rt --size 80x60 --samples 1 -o right.bmp && convert right.bmp -flip wrong.bmp").status == 0);
    const Outcome right = run("minirt s.rt --compare right.bmp");
    CHECK(right.status == 0);
    CHECK(right.out == "100.00% of pixels are within 2 levels.\n");
    const Outcome wrong = run("minirt s.rt --compare wrong.bmp -o all.png");
    CHECK(wrong.status == 3);
    for (const char* part : {"100.00% would be, without these causes:\n  upside-down: ",
                             "The sphere on line 4 differs most", "--size 80x60 --probe "})
        CHECK(wrong.out.find(part) != std::string::npos);
    CHECK(read_image(path() / "all.png").width == 240);
    REQUIRE(run("convert right.bmp -fill blue -opaque black -draw 'point 40,30' sky.bmp").status == 0);
    CHECK(run("minirt s.rt --compare sky.bmp").out.find("The background differs most") != std::string::npos);
}

TEST_CASE_METHOD(Shell, "--compare never writes over the picture, and says what it cannot read") {
    write("s.rt", lit_ball);
    const std::string image = "P6 1 1 255\nabc";
    write("mine.ppm", image);
    REQUIRE(run("convert -size 1x2 xc:red -type truecolor BMP3:- | head -c 60 > packed.bmp").status == 0);
    CHECK(run("minirt s.rt --compare packed.bmp").says("its rows are not padded"));
    CHECK(run("minirt s.rt --compare mine.ppm -o ./mine.ppm").status == 1);
    CHECK(contents_of(path() / "mine.ppm") == image);
    CHECK(run("minirt s.rt --compare none.bmp").says("cannot read none.bmp"));
    for (const char* options : {"--compare mine.ppm --size 9x9", "--window", "--compare mine.ppm -o a.exr", "--subject",
                                "--check --subject=older"})
        CHECK(run(std::string("minirt s.rt ") + options).status == 2);
}

TEST_CASE_METHOD(Shell, "--subject checks a file's name and its edition") {
    write("s.rt", lit_ball);
    write("s.txt", lit_ball);
    const Outcome legal = run("minirt --check --subject s.rt");
    CHECK((legal.status == 0 && legal.err.empty()));
    const Outcome misnamed = run("minirt --check --subject s.rt s.txt");
    CHECK((misnamed.status == 1 && misnamed.says("Error: the subject does not allow s.txt") &&
           misnamed.says("must end in .rt")));
    CHECK(run("minirt --check --subject=old s.rt").says("s.rt:2:1: error: the subject spells this \"c\""));
}

TEST_CASE_METHOD(Shell, "an almost empty picture says why") {
    const auto said = [&](const std::string& scene) {
        write("s.rt", scene);
        const Outcome outcome = run("minirt s.rt --size 64x48 -o s.png 2>&1 | grep -v ^Rendered");
        return outcome.out;
    };
    const std::string stage = "A 0.2 255,255,255\nC 0,0,9 0,0,-1 60\nsp 0,0,0 4 255,0,0\n";
    CHECK(said(lit_ball).empty());
    CHECK(said("render path\n" + stage).empty());
    CHECK(said("A 1 255,255,255\nC 0,0,9 0,0,-1 60\nsp 0,0,0 4 255,0,0\n").empty());
    CHECK(said(stage + "L 5,5,5 0.5\nsp 0,0,0 99 99,99,99\n").empty());
    const std::vector<std::pair<std::string, std::string>> cases{
        {"A 0.2 255,255,255\nC -50,0,20 0,0,1 70\nL -40,0,30 0.7\npl 0,0,0 0,1,0 255,0,225\nsp 0,0,20 20 255,0,0\n",
         "nothing is in view. In the window, press F"},
        {stage + "L 9,9,9 1\ncy 0,0,9 0,1,0 2 2 99,99,99\n", "the camera is inside the cylinder on line 5"},
        {stage + "L 9,9,9 1\ncone 9,10,9 0,-1,0 2 2 99,99,99\n", "light on line 4 is inside the cone on line 5"},
        {stage + "L 0,0,-9 1\n", "no light reaches anything in view"},
        {stage + "L 5,5,9 1 0,255,255\nsp 0,0,9 2 255,255,255 emit=1\n",
         "the camera is inside the sphere on line 5, and sees nothing else"},
        {"C 0,0,9 0,0,-1 60\nsun 0,0,-1 1\npl 0,0,0 0,0,1 255,0,0\n", "the plane on line 3 fills the view"},
        {"C 0,0,9 0,0,-1 60\nL 5,5,9 0.1\nsp 0,0,0 4 255,0,0\n", "almost black"},
        {"render path\n" + stage + "sky 99,99,99 99,99,99\ncu 0,0,0 30 200,200,200\n",
         "the camera is inside the cube on line 6, and no light gets in. In path mode, A and the sky do not"},
        {stage, "no L line"}};
    for (const auto& [scene, reason] : cases) {
        INFO(said(scene));
        CHECK(said(scene).find(reason) != std::string::npos);
    }
}

}  // namespace minirt::testing
