#include <algorithm>
#include <regex>

#include "cli/shell.hpp"
#include "support/catch.hpp"

using namespace minirt;
using testing::contents_of;
using testing::Shell;

namespace {

/// Head on, the ball's middle is 200,100,40 times (0.25 + 0.5). The second camera looks away from it.
struct BallShell : Shell {
    BallShell() {
        write(
            "ball.rt",
            "R 33 21\nA 0.25 255,255,255\nC 0,0,9 0,0,-1 30\nC 0,0,9 0,0,1 30\nL 0,0,20 0.5\nsp 0,0,0 2 200,100,40\n");
    }
    Pixel middle(const std::string& options) const { return picture("ball.rt --samples 1 " + options).row(10)[16]; }
};

}  // namespace

TEST_CASE_METHOD(BallShell, "options reach the picture") {
    CHECK(middle("") == 0x964B1E);
    CHECK(middle("--lights ambient") == 0x32190A);
    CHECK(middle("--mode flat") == 0xC86428);
    CHECK(middle("--camera 2") == 0);
    CHECK(middle("--bench 2") == 0x964B1E);
    CHECK(picture("ball.rt") != picture("ball.rt --samples 1"));
    CHECK(picture("ball.rt") == picture("ball.rt --samples 016"));
    CHECK(picture("--size 40x30 --samples 1") != picture("--size 40x30 --samples 1 --depth 0"));
}

TEST_CASE_METHOD(BallShell, "the size is the option's, else the scene's, else 1280x720") {
    write("plain.rt", "sp 0,0,0 2 9,9,9");
    CHECK(picture("ball.rt --size 7x5").pixels.size() == 7 * 5);
    CHECK(picture("ball.rt").pixels.size() == 33 * 21);
    CHECK(picture("plain.rt --samples 1").pixels.size() == 1280 * 720);
    CHECK(picture("ball.rt --samples 1 --size 16384x1").width == 16384);
}

TEST_CASE_METHOD(BallShell, "every way of writing gives the same picture") {
    const Framebuffer expected = picture("ball.rt");
    const auto outcome =
        run("set -e; mkdir sub; cd sub; minirt ../ball.rt --save; minirt ../ball.rt --output a.PPM\n"
            "minirt - -o - <../ball.rt >piped; minirt ../ball.rt -o a.jpg; minirt ../ball.rt --bench 1 --samples 16 -o "
            "- >benched");
    REQUIRE(outcome.status == 0);
    CHECK(outcome.out.empty());
    CHECK(outcome.says("Rendered 33x21 at 16 samples in "));
    for (const char* file : {"ball.bmp", "a.PPM", "piped", "benched"})
        CHECK(read_image(path() / "sub" / file) == expected);
    CHECK(contents_of(path() / "sub/piped").starts_with("P6\n33 21\n255\n"));
    CHECK(read_image(path() / "sub/a.jpg").width == 33);
}

TEST_CASE_METHOD(Shell, "the built-in demo is scenes/demo.rt") {
    const std::string small = " --size 150x90 --samples 2";
    const Framebuffer demo = picture(small);
    CHECK(std::ranges::count(demo.pixels, demo.pixels[0]) < std::ssize(demo.pixels) / 2);
    CHECK(picture("'" MINIRT_SOURCE_DIR "/scenes/demo.rt'" + small) == demo);
}

TEST_CASE_METHOD(Shell, "threads change no byte of any example scene") {
    for (const auto& file : std::filesystem::directory_iterator(MINIRT_SOURCE_DIR "/scenes")) {
        if (file.path().extension() != ".rt") continue;
        const std::string scene = "'" + file.path().string() + "' --size 300x170 --samples 2";
        CAPTURE(scene);
        CHECK(picture(scene + " --threads 1") == picture(scene + " --threads 5"));
    }
}

TEST_CASE_METHOD(BallShell, "--bench prints one line of JSON") {
    const std::regex line(
        R"(\{"load_ms": [0-9.]+, "build_ms": [0-9.]+, "frame_ms": [0-9.]+, "simd": "[^"]+", "threads": 3, "device": "cpu"\}\n)");
    CHECK(std::regex_match(run("minirt ball.rt --bench 3 --threads 3").out, line));
}

TEST_CASE_METHOD(Shell, "--check reports on every scene, and draws nothing") {
    write("good.rt", "C 0,0,9 0,0,-1 30\nsp 0,0,0 2 9,9,9\n");
    write("odd.rt", "C 0,0,9 0,0,-1 30\nsp 0,0,0 2\n");
    write("bad.rt", "sp 0,0,0 2 9,9,9\nsp 0,0,0 1O 9,9,9\n");
    const auto clean = run("minirt --check good.rt");
    CHECK(clean.status == 0);
    CHECK((clean.out + clean.err).empty());
    const auto all = run("minirt --check bad.rt odd.rt good.rt");
    CHECK(all.status == 1);
    CHECK(all.says("bad.rt:2:10: error"));
    CHECK(all.says("odd.rt:2:"));
    CHECK(run("minirt --check odd.rt").status == 0);
    CHECK(run("minirt --check --strict odd.rt").status == 1);
    CHECK(run("minirt --check --lenient bad.rt").status == 0);
}
