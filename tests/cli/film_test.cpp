// Moments, numbered images and turntables.

#include "cli/shell.hpp"
#include "support/catch.hpp"

namespace minirt::testing {
namespace {

const std::string surroundings = "R 48 27\nA 0.3 255,255,255\nsky day\npl 0,-1,0 0,1,0 200,200,200\n";

const std::string keyed_scene = surroundings +
                                "C 0,1,6 0,0,-1 60 name=eye\nL 4,4,4 0.8 name=bulb\nmaterial m\n"
                                "sp 0,0,0 2 200,0,0 material=m name=ball\nbox 2,0,0 0,1,0 1 1 2 0,200,0 name=crate\n"
                                "key 1 eye position=2,1,6 fov=80\nkey 1 bulb brightness=0.2 ease=step\n"
                                "key 1 m reflect=0.5\nkey 1 ball position=0,2,0 colour=0,0,100\n"
                                "key 2 crate spin=120 ease=linear\n";

/// Too many objects to be built afresh for each frame. Triangles that have been updated are held more precisely than
/// those of a new tree, and planes that coincide change places.
std::string large_keyed_scene() {
    std::string text = keyed_scene + "pl 0,-1,0 0,1,0 0,0,200 name=rug\nkey 0.1 rug colour=9,9,9\n";
    for (int i = 0; i < 2100; ++i) {
        const auto corner = [&](double x, double y) {
            return std::to_string(i % 70 * 0.11 - 4 + x) + ',' + std::to_string(i % 30 * 0.1 + y) + ",-2 ";
        };
        text += "tr " + corner(0, 0) + corner(0.3, 0) + corner(0, 0.3) + std::to_string(i % 256) + ",99,9";
        const std::string name = "t" + std::to_string(i);
        if (i % 9 == 0) text.append(" name=" + name).append("\nkey 0.2 " + name).append(" spin=90 emit=0.5");
        text += '\n';
    }
    return text;
}

}  // namespace

TEST_CASE_METHOD(Shell, "a moment is the scene written out at that time, and so is its frame") {
    write("keyed.rt", keyed_scene);
    write("half.rt", surroundings +
                         "C 1,1,6 0,0,-1 70\nL 4,4,4 0.8\nsp 0,1,0 2 100,0,50 reflect=0.25\n"
                         "box 2,0,0 0,1,0 1 1 2 0,200,0 spin=30\n");
    for (const std::string mode : {"--mode trace", "--mode path --samples 4 --exposure 0.5"}) {
        const Framebuffer written_out = picture("half.rt " + mode);
        CHECK(picture("keyed.rt --time 0.5 " + mode) == written_out);
        CHECK(run("minirt keyed.rt --frames 14-15 -o %d.png " + mode).status == 0);
        CHECK(read_image(path() / "15.png") == written_out);
    }
    CHECK(picture("keyed.rt") == picture("keyed.rt --time 0"));
    CHECK(picture("keyed.rt --time 2") == picture("keyed.rt --time 99"));
}

TEST_CASE_METHOD(Shell, "frames run from 0 up to and including the last key") {
    write("s.rt", surroundings + "C 0,0,6 0,0,-1 60 name=eye\nkey 0.7 eye roll=9\n");
    const auto written = [&](const std::string& options) {
        return run("rm -rf out; mkdir out; minirt s.rt --samples 1 " + options + " && cd out && echo *").out;
    };
    CHECK(written("--fps 10 -o out/%d.ppm") == "0.ppm 1.ppm 2.ppm 3.ppm 4.ppm 5.ppm 6.ppm 7.ppm\n");
    CHECK(written("--fps 2.5 -o out/a%03d_b.jpg") == "a000_b.jpg a001_b.jpg\n");
    CHECK(written("--frames 20-99 -o out/%4d.exr") == "0020.exr 0021.exr\n");
    CHECK(written("--turntable 1 --fps 3 -o out/%d.bmp") == "0.bmp 1.bmp 2.bmp\n");
    for (const std::string name : {"100%.png", "50%done.png", "my%20dog.png", "%s%n.png"})
        CHECK(written("-o out/" + name) == name + '\n');
    CHECK(run("minirt s.rt --frames 22-30 -o %d.png").says("there is no frame 22; the film has 0 to 21"));
}

TEST_CASE_METHOD(Shell, "a frame's bytes do not depend on the range that it was drawn in") {
    write("s.rt", large_keyed_scene());
    const std::string mode = GENERATE("--samples 1", "--mode path --samples 1 --size 24x16");
    const Outcome outcome = run("set -e; mkdir a b; minirt s.rt --fps 17 -o a/%d.png " + mode +
                                "\nfor range in 33- 9-32 0-8; do minirt s.rt --fps 17 --frames $range -o b/%d.png " +
                                mode + "; done; diff -r a b; ls a | wc -l");
    CHECK(outcome.out == "35\n");
}

TEST_CASE_METHOD(Shell, "two workers, one killed and resumed, give the frames of one run") {
    write("s.rt", keyed_scene);
    // Writing to a pipe that nobody reads holds the second worker in the middle of its range.
    const Outcome outcome = run(R"(set -e; mkdir one farm; film='minirt s.rt --fps 10 --samples 1 --resume'
        $film -o one/%d.png
        mkfifo farm/15.png
        $film --frames 0-9 -o farm/%d.png & first=$!
        $film --frames 10-20 --threads 1 -o farm/%d.png & second=$!
        until [[ -e farm/14.png ]]; do kill -0 $second; sleep 0.01; done
        kill -KILL $second; wait $first; rm farm/15.png
        $film --frames 10-20 -o farm/%d.png
        diff -r one farm)");
    CHECK(outcome.status == 0);
    CHECK(outcome.says("Rendered 6 frames"));
    CHECK(outcome.says("skipped 5"));
}

TEST_CASE_METHOD(Shell, "a film keeps one exposure while its light changes") {
    write("s.rt",
          "R 16 9\nrender path samples=1\nC 0,3,0 0,-1,0 60\npl 0,0,0 0,1,0 255,255,255\n"
          "sun 0,-1,0 0.01 name=s\nkey 1 s brightness=0.16 ease=linear\n");
    REQUIRE(run("minirt s.rt --fps 1 -o %d.png").status == 0);
    const auto level = [](const Framebuffer& image) { return static_cast<int>(image.pixels[72] & 0xFF); };
    CHECK(level(read_image(path() / "1.png")) > level(picture("s.rt --time 1")) + 20);
    CHECK(level(read_image(path() / "0.png")) < level(picture("s.rt --time 0")) - 10);
}

TEST_CASE_METHOD(Shell, "a turntable circles what the camera looks at") {
    const std::string things = surroundings + "L 4,4,4 0.8\nsp 1,0,2 2 200,0,0\nsp 3,0,2 1 0,200,0\n";
    const std::array<std::array<std::string, 2>, 3> cameras{{{"C 1,0,8 0,0,-1 60", "C 7,0,2 -1,0,0 60"},
                                                             {"C 0,3,8 @0,0,1 60", "C 7,3,1 @0,0,1 60"},
                                                             {"C 1,7,2 0,-1,0 60", "C 1,7,2 0,-1,0 60 roll=-90"}}};
    for (const auto& [start, after_a_quarter] : cameras) {
        write("start.rt", things + start);
        write("quarter.rt", things + after_a_quarter);
        REQUIRE(run("minirt start.rt --turntable 2 --fps 2 -o %d.png").status == 0);
        const Framebuffer frame = read_image(path() / "1.png");
        const Framebuffer wanted = picture("quarter.rt");
        int differences = 0;
        for (std::size_t i = 0; i < frame.pixels.size(); ++i)
            differences += frame.pixels[i] != wanted.pixels[i] ? 1 : 0;
        CAPTURE(start);
        CHECK(differences < 5);
        CHECK(read_image(path() / "0.png") == picture("start.rt"));
        CHECK(picture("start.rt --turntable 2 --time 0.5") == frame);
    }
}

TEST_CASE_METHOD(Shell, "no frame replaces one of the scene's images") {
    write_image(Framebuffer(1, 1), path() / "2.png");
    write("s.rt", keyed_scene + "sp 0,0,0 1 9,9,9 texture=2.png");
    CHECK(run("minirt s.rt -o %d.png").says("cannot write 2.png"));
    CHECK(!exists(path() / "0.png"));
}

TEST_CASE_METHOD(Shell, "options that do not suit the output are refused") {
    for (const std::string options :
         {"--turntable 4", "--turntable 4 -o a.png", "--turntable 0 -o a.mp4", "--frames 1-2 -o a.png",
          "--frames 2-1 -o %d.png", "--resume -o a.mp4", "--time 1 -o a.mp4", "--time 1 -o %d.png", "--time nan",
          "--fps 0 -o %d.png", "--transparent -o a.gif", "--bench 1 -o %d.png"}) {
        CAPTURE(options);
        CHECK(run("minirt " + options).status == 2);
    }
}

}  // namespace minirt::testing
