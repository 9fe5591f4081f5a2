// The options and files of path tracing.

#include <cstring>

#include "cli/shell.hpp"
#include "support/catch.hpp"

namespace minirt::testing {
namespace {

/// A glowing ball with nothing to light: the middle of the picture is 1.5 times linear 128,64,0, and its corner is sky.
struct GlowShell : Shell {
    GlowShell() { write_scene(""); }

    void write_scene(const std::string& more) const {
        write("glow.rt", "R 15 9\nC 0,0,9 0,0,-1 60\nsp 0,0,0 4 128,64,0 diffuse=0 emit=1.5\n" + more);
    }
    TextureImage image(const std::string& options, const std::string& file) const {
        REQUIRE(run("minirt glow.rt " + options + " -o " + file).status == 0);
        return read_texture(path() / file);
    }
    std::string summary(const std::string& options) const { return run("minirt glow.rt -o a.png " + options).err; }
};

constexpr std::size_t middle_pixel = 4 * 15 + 7;
constexpr double linear_128 = 0.21586;

}  // namespace

TEST_CASE_METHOD(GlowShell, "a picture that is too large to path trace is refused at once") {
    const Outcome outcome = run("minirt glow.rt --mode path --size 16384x4097 -o a.png");
    CHECK(outcome.status == 1);
    CHECK(outcome.says("too large to path trace"));
}

TEST_CASE_METHOD(GlowShell, "float files are linear, whatever the exposure") {
    write_scene("render path exposure=3");
    CHECK(image("", "a.exr").linear[3 * middle_pixel] == Approx(1.5 * linear_128).epsilon(0.002));
    CHECK(image("--mode flat", "a.exr").linear[3 * middle_pixel] == Approx(linear_128).epsilon(0.002));

    const Outcome outcome = run("minirt glow.rt --exposure -2 --samples 4 --bench 1 -o a.pfm");
    CHECK(outcome.says("--exposure is not applied"));
    const std::string pfm = contents_of(path() / "a.pfm");
    const std::string header = "PF\n15 9\n-1.0\n";
    REQUIRE(pfm.size() == header.size() + std::size_t{12} * 15 * 9);
    float red = 0;
    std::memcpy(&red, &pfm[header.size() + 12 * middle_pixel], sizeof red);
    CHECK(red == Approx(1.5 * linear_128).epsilon(0.002));
}

TEST_CASE_METHOD(GlowShell, "each stop of exposure doubles the light") {
    const auto red = [&](const std::string& options) {
        return image(options, "a.png").texels[middle_pixel] >> 16 & 255;
    };
    write_scene("render path exposure=1");
    // With no blue, PBR Neutral leaves 0.648 and 0.162 as they are. Those are 210.5 and 112.0 in sRGB.
    CHECK(red("") == Approx(210.5).margin(1.5));
    CHECK(red("--exposure -1") == Approx(112).margin(1.5));
}

TEST_CASE_METHOD(GlowShell, "options override the render line, whose samples are for its own kind of mode") {
    CHECK(summary("--mode path").starts_with("Rendered 15x9 at 64 samples"));
    write_scene("render path samples=5 exposure=0.5");
    CHECK(summary("").starts_with("Rendered 15x9 at 5 samples"));
    CHECK(summary("").ends_with("with exposure 0.5\n"));
    CHECK(summary("--samples 3 --exposure +2").starts_with("Rendered 15x9 at 3 samples"));
    CHECK(summary("--mode trace").starts_with("Rendered 15x9 at 16 samples"));
    write_scene("render flat samples=5 exposure=0.5");
    CHECK(summary("--mode trace").starts_with("Rendered 15x9 at 5 samples"));
    CHECK(summary("--mode path").starts_with("Rendered 15x9 at 64 samples"));
    CHECK(summary("--mode path").ends_with("with exposure 0.5\n"));
}

TEST_CASE_METHOD(GlowShell, "only float files are left noisy by default") {
    write_scene("render path samples=2\npl 0,-2,0 0,1,0 200,200,200");
    CHECK(image("", "a.exr") == image("--denoise off", "a.exr"));
    CHECK(image("", "a.exr") != image("--denoise on", "a.exr"));
    CHECK(image("", "a.png") == image("--denoise on", "a.png"));
    CHECK(image("", "a.png") != image("--denoise off", "a.png"));
}

TEST_CASE_METHOD(GlowShell, "--transparent puts alpha in place of the sky, in every mode") {
    write_scene("sky day");
    const std::string mode = GENERATE("trace", "path", "flat", "march", "steps");
    const std::string file = GENERATE("a.png", "a.exr");
    CAPTURE(mode, file);
    const TextureImage cut_out = image("--transparent --mode " + mode, file);
    CHECK(cut_out.texels[middle_pixel] >> 24 == 255);
    CHECK(cut_out.texels[0] >> 24 == 0);
    CHECK(!image("--mode " + mode, file).has_transparency);
}

}  // namespace minirt::testing
